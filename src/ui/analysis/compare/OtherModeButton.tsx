import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { inOtherMode } from '../../../scenario/other-mode';
import { Button } from '../../kit/Button';
import { usePlayground } from '../../state/store';
import { pinBaseline } from '../analysis-store';
import { useAnalysisText } from '../text';
import { displaceBaseline } from './displace-baseline';

function pinOtherMode(): void {
  const { scenario } = inOtherMode(usePlayground.getState().scenario);
  displaceBaseline(scenario, () => pinBaseline(scenario));
}

/** Pins the same workloads on Autopilot as the baseline, or on Standard if they are on Autopilot now. */
export function OtherModeButton(): ReactNode {
  const { otherMode } = useAnalysisText().analysis.compare;
  const isAutopilot = usePlayground(({ scenario }) => scenario.cluster.mode === 'autopilot');
  return (
    <Button icon={ArrowLeftRight} onClick={pinOtherMode}>
      {otherMode(isAutopilot ? 'Standard' : 'Autopilot')}
    </Button>
  );
}
