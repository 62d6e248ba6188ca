import { inOtherMode } from '../../../scenario/other-mode';
import { showToast } from '../../kit/overlays/toasts';
import { onceConfirmed, revise, select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { currentText } from '../../state/text';

/** A cluster cannot change its mode while it runs, so this edits the scenario, as one step to undo. */
export function convertMode(): void {
  onceConfirmed(() => {
    const { scenario, dropped } = inOtherMode(usePlayground.getState().scenario);
    select(null);
    revise(scenario, 0);
    const mode = scenario.cluster.mode === 'autopilot' ? 'Autopilot' : 'Standard';
    showToast({ message: currentText().gke.converted(mode, dropped) });
  });
}
