import { describeChange } from '../../../text/explain/explain';
import { undo } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { currentText } from '../../state/text';
import { showToast, useToast } from './toasts';

/** Confirms each action with its command and a way back, for as long as that way leads back from it. */
export function announceActions(): void {
  usePlayground.subscribe((state, before) => {
    const t = currentText();
    const { lastChanges: changes } = state;
    const [first] = changes;
    if (first && changes !== before.lastChanges) {
      const done = t.shell.acted(describeChange(first, t), changes.length - 1);
      const dropped = state.scenario.timeline.filter(({ at, by }) => by === 'user' && at > state.time).length;
      const message = dropped > 0 ? t.common.sentences([done, t.shell.dropped(dropped)]) : done;
      showToast({ message, changes, action: { label: t.shell.top.undo, run: undo }, lasting: dropped > 0 });
    } else if (state.scenario !== before.scenario && before.unconfirmed.length === 0) {
      if (useToast.getState().toast?.changes || state.opened !== before.opened) showToast(null);
    }
  });
}
