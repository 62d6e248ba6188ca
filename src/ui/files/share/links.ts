import { encodeLink } from '../../../scenario/link';
import { latestScenario, momentOf } from '../../state/commands';
import { usePlayground } from '../../state/store';

/** The fragment that opens what is on screen, at this moment. */
export function presentFragment(): string {
  const state = usePlayground.getState();
  return encodeLink({ scenario: latestScenario(state), time: momentOf(state), origin: state.origin });
}
