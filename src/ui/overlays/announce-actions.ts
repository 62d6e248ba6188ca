import { describeChange } from '../../text/explain/explain';
import { undo } from '../store/commands';
import { usePlayground } from '../store/store';
import { currentText } from '../text';
import { showToast, useToast } from './toasts';

/** Confirms each action with its command and a way back, for as long as that way leads back from it. */
export function announceActions(): void {
  usePlayground.subscribe((state, before) => {
    const t = currentText();
    const { lastChanges: changes } = state;
    const [first] = changes;
    if (first && changes !== before.lastChanges) {
      const message = t.shell.acted(describeChange(first, t), changes.length - 1);
      showToast({ message, changes, action: { label: t.shell.top.undo, run: undo } });
    } else if (state.scenario !== before.scenario && before.unconfirmed.length === 0) {
      if (useToast.getState().toast?.changes || state.opened !== before.opened) showToast(null);
    }
  });
}
