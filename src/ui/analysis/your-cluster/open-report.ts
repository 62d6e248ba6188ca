import { decodeReview } from '../../../analysis/tune-all/review';
import type { SharedRun } from '../../../scenario/link';
import { showClusterFlow } from '../../state/cluster-flow';
import { goToStep, leaveMeasurements } from './flow-store';
import { receiveReport } from './tuning-store';

/** Shows the report of a link whose run is open, and checks it. False if the report is damaged. */
export function openReport(link: string, run: SharedRun): boolean {
  const review = decodeReview(link);
  if (!review) return false;
  // The measurements at hand are of another cluster.
  leaveMeasurements();
  goToStep('ship');
  receiveReport(review, run);
  showClusterFlow(true);
  return true;
}
