import { differenceBy } from 'es-toolkit';
import { HOUR } from '../../../kube/duration';
import type { Change } from '../../../scenario/actions';
import { withUserActions } from '../../../scenario/user-actions';
import { describeChange, explain } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import type { Wait } from '../../../worker/protocol';
import { act, undo } from '../../state/commands';
import { usePlayground, type PlaygroundState } from '../../state/store';
import type { Target } from '../../state/targets';
import { currentFullText } from '../../state/full-text';
import { targetsOfChange } from './toast-place';
import { showToast, useToast } from './toasts';

/** A shorter skip is visible on the timeline and needs no toast. */
const LONG_WAIT_SECONDS = HOUR / 4;

/** Set while a gesture acts. */
let gesture: { sentence?: string; target?: Target } | null = null;

/** Acts, with a toast that keeps clear of the gesture's target and may say more plainly what was done. */
export function actOn(target: Target | undefined, changes: Change[], sentence?: string): void {
  gesture = { target, sentence };
  act(changes);
  gesture = null;
}

function announce(first: Change, changes: Change[], { scenario, time }: PlaygroundState): void {
  const t = currentFullText();
  const later = scenario.timeline.filter(({ at }) => at > time);
  const scripted = later.filter(({ by }) => by !== 'user');
  const kept = withUserActions(scenario, changes, time).filter(({ at }) => at > time);
  const dropped = later.length - scripted.length;
  const isDropped = kept.length < scripted.length;
  const sentences = [
    gesture?.sentence ?? t.shell.acted(describeChange(first, t), changes.length - 1),
    dropped > 0 && t.shell.dropped(dropped),
    scripted.some((action) => !kept.includes(action)) && t.shell.script[isDropped ? 'dropped' : 'delayed'],
  ];
  showToast({
    message: t.common.sentences(sentences.filter((sentence) => sentence !== false)),
    changes,
    about: [...changes.flatMap(targetsOfChange), ...(gesture?.target ? [gesture.target] : [])],
    action: { label: t.shell.top.undo, run: undo },
    lasting: dropped > 0 || isDropped,
  });
}

/** Replaces the confirmation if the engine did not apply all the changes. */
function announceResult({
  changes: [first],
  timeline,
  refused: [refusal],
}: NonNullable<PlaygroundState['lastResult']>): void {
  const t = currentFullText();
  const action = timeline ? { label: t.shell.top.undo, run: undo } : undefined;
  if (refusal) showToast({ message: explain(refusal, t).sentence, action, lasting: true });
  else if (!timeline && first) showToast({ message: t.shell.alreadySo(describeChange(first, t)) });
}

function announceWait({ seconds, decided }: Wait): void {
  const { shell, common } = currentFullText();
  if (!decided) showToast({ message: shell.noDecision(common.span(seconds)), lasting: true });
  else if (seconds >= LONG_WAIT_SECONDS) showToast({ message: shell.skipped(common.span(seconds)) });
}

/** Undoing or redoing an action that lies ahead changes nothing on the graph, so it is said. */
function announceStep(state: PlaygroundState, before: PlaygroundState): void {
  const isUndo = state.scenario === before.past.at(-1)?.scenario;
  if (!isUndo && state.scenario !== before.future.at(-1)?.scenario) return;
  const [withIt, without] = isUndo ? [before, state] : [state, before];
  const [action] = differenceBy(withIt.scenario.timeline, without.scenario.timeline, (each) => JSON.stringify(each));
  if (!action || action.at <= state.time) return;
  const t = currentFullText();
  showToast({
    message: t.shell[isUndo ? 'undoneLater' : 'redoneLater'](formatClock(action.at), describeChange(action, t)),
  });
}

/** Shows a toast for each action with its command and an Undo button, for as long as Undo would revert that action. */
export function announceActions(): void {
  // This code arrives after the first screen, and a quick user may have acted by then.
  const now = usePlayground.getState();
  if (now.lastChanges[0]) announce(now.lastChanges[0], now.lastChanges, now);
  if (now.lastResult) announceResult(now.lastResult);
  usePlayground.subscribe((state, before) => {
    const { lastChanges, lastResult, lastWait } = state;
    const [first] = lastChanges;
    if (first && lastChanges !== before.lastChanges) announce(first, lastChanges, state);
    else if (lastResult && lastResult !== before.lastResult) announceResult(lastResult);
    else if (lastWait && lastWait !== before.lastWait) announceWait(lastWait);
    else if (state.scenario !== before.scenario && before.unconfirmed.length === 0) {
      if (useToast.getState().toast?.action?.run === undo || state.opened !== before.opened) showToast(null);
      announceStep(state, before);
    }
  });
}
