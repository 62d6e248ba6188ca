import { LIMITS } from '../../kube/schema/limits';
import { isSame } from '../../kube/schema/plain-data';
import { overLimit } from '../../kube/schema/problem';
import type { Action, Change } from '../../scenario/actions';
import { autopilotProblemsOf } from '../../scenario/autopilot-actions';
import { problemsOfEdit } from '../../scenario/check-edit';
import type { Scenario } from '../../scenario/scenario';
import { withUserActions } from '../../scenario/user-actions';
import { checkChange } from '../../scenario/validate';
import type { Speed } from '../../worker/protocol';
import { askEngine, pauseEngine, startEngine, sendToEngine } from './engine';
import { endInTurns } from './hooks/turns';
import { revealPanel } from './panels';
import { refuse } from './refusal';
import { UNSTARTED, usePlayground, type PlaygroundState, type SideTab, type Version } from './store';
import { subjectOf, type Target } from './targets';

const MAX_UNDO_STEPS = 200;
const { getState, setState } = usePlayground;

export const versionOf = ({ scenario, origin }: Version): Version => ({ scenario, origin });

function remember(scenario: Scenario, others?: Partial<PlaygroundState>): void {
  setState((state) => ({
    ...others,
    scenario,
    past: [...state.past, versionOf(state)].slice(-MAX_UNDO_STEPS),
    future: [],
  }));
}

/** Restores the undo steps from before a reload, behind any made since. */
export function restoreUndoSteps(earlier: Version[], future: Version[]): void {
  setState((state) => ({
    past: [...earlier, ...state.past].slice(-MAX_UNDO_STEPS),
    future: [...future, ...state.future],
  }));
}

/** The current time, or the target of a jump in progress. */
export const momentOf = ({ seekingTo, time }: PlaygroundState): number => seekingTo ?? time;

function load(time = momentOf(getState())): void {
  const { scenario, playing, speed } = getState();
  sendToEngine((engine) => engine.load(scenario, time));
  sendToEngine((engine) => (playing ? engine.play(speed) : Promise.resolve()));
}

/** Starts a new engine on the scenario as it stands, as after a failure. */
export function resume(time: number): void {
  const { target, zoomRange } = getState();
  startEngine();
  load(time);
  select(target);
  zoom(zoomRange);
}

/** Opens it paused at `time`. */
export function openScenario(scenario: Scenario, time: number, origin: Scenario | null = null): void {
  setState(({ opened }) => ({ ...UNSTARTED, scenario, origin, time, playing: false, opened: opened + 1 }));
  resume(time);
}

/** The scenario including unconfirmed changes. Use it for saving and sharing. */
export function latestScenario({ scenario, unconfirmed, time }: PlaygroundState): Scenario {
  if (unconfirmed.length === 0) return scenario;
  return { ...scenario, timeline: withUserActions(scenario, unconfirmed.flat(), time) };
}

let confirming = Promise.resolve();

async function confirm(changes: Change[]): Promise<void> {
  const answer = await askEngine((engine) => engine.act(changes));
  const { scenario, unconfirmed, time } = getState();
  // Another scenario has been opened since.
  if (!unconfirmed.includes(changes)) return;
  const answered = {
    unconfirmed: unconfirmed.filter((other) => other !== changes),
    lastResult: answer ? { ...answer, changes } : null,
  };
  // If the engine failed, the changes are kept for when it resumes.
  const timeline = answer ? answer.timeline : withUserActions(scenario, changes, time);
  if (timeline) remember({ ...scenario, timeline }, answered);
  else setState(answered);
}

/** Applies the changes at the moment shown, as one step to undo. */
export function act(changes: Change[]): void {
  if (changes.length === 0) return;
  const lastChanges: Change[] = [];
  for (const change of changes) {
    const checked = checkChange(change);
    if (checked.ok) lastChanges.push(checked.value);
    else return checked.problems[0] && refuse(checked.problems[0]);
  }
  // The engine would skip such a change, but a scenario that kept it beside others could not be opened again.
  const [forbidden] = getState().scenario.cluster.mode === 'autopilot' ? lastChanges.flatMap(autopilotProblemsOf) : [];
  if (forbidden) return refuse(forbidden);
  if (latestScenario(getState()).timeline.length + changes.length > LIMITS.listItems) {
    return refuse({ ...overLimit('listItems'), path: ['spec', 'timeline'] });
  }
  setState(({ unconfirmed }) => ({ lastChanges, unconfirmed: [...unconfirmed, lastChanges] }));
  confirming = confirm(lastChanges);
}

/** Delays a timeline edit until the engine confirms pending actions, whose result would otherwise overwrite it. */
export function onceConfirmed(edit: () => void): void {
  const { unconfirmed, opened } = getState();
  if (unconfirmed.length === 0) edit();
  else void confirming.then(() => getState().opened === opened && onceConfirmed(edit));
}

/** Changes the scenario itself and replays it to `time`, as one step to undo. The origin stays unless one is given. */
export function revise(fields: Partial<Scenario>, time?: number, origin?: Scenario | null): void {
  onceConfirmed(() => {
    const { scenario } = getState();
    const edited = { ...scenario, ...fields };
    const [problem] = problemsOfEdit(scenario, edited);
    if (problem) return refuse(problem);
    remember(edited, origin === undefined ? {} : { origin });
    return load(time);
  });
}

/** An unconfirmed action may shift the one at `index`, so that one is looked up again. */
function editAction(index: number, edit: (timeline: Action[], index: number, action: Action) => Action[]): void {
  const action = getState().scenario.timeline[index];
  onceConfirmed(() => {
    const { timeline } = getState().scenario;
    const place = timeline[index] === action ? index : timeline.findIndex((other) => isSame(other, action));
    if (action && place >= 0) revise({ timeline: edit(timeline, place, action) });
  });
}

export function moveAction(index: number, at: number): void {
  editAction(index, (timeline, place, action) =>
    timeline.with(place, { ...action, at: Math.round(at) }).toSorted((first, second) => first.at - second.at),
  );
}

export function deleteAction(index: number): void {
  editAction(index, (timeline, place) => timeline.toSpliced(place, 1));
}

function stepBack(): void {
  const { past, future } = getState();
  const earlier = past.at(-1);
  if (!earlier) return;
  setState({ ...earlier, past: past.slice(0, -1), future: [...future, versionOf(getState())] });
  load();
}

function stepForward(): void {
  const { past, future } = getState();
  const later = future.at(-1);
  if (!later) return;
  setState({ ...later, past: [...past, versionOf(getState())], future: future.slice(0, -1) });
  load();
}

export const undo = (): void => onceConfirmed(stepBack);
export const redo = (): void => onceConfirmed(stepForward);

export function play(): void {
  setState({ playing: getState().failure === null });
  sendToEngine((engine) => engine.play(getState().speed));
}

export function pause(): void {
  if (getState().playing) endInTurns();
  setState({ playing: false, seekingTo: null });
  void pauseEngine();
}

export function togglePlaying(): void {
  if (getState().playing || getState().seekingTo !== null) pause();
  else play();
}

export function setSpeed(speed: Speed): void {
  setState({ speed });
  if (getState().playing) play();
}

export function seek(time: number): void {
  sendToEngine((engine) => engine.seek(Math.min(LIMITS.seconds, Math.max(0, Math.round(time)))));
}

/** Back to 0:00 and the first time scale. Actions stay on the timeline and play again. */
export function restart(): void {
  const { playing } = getState();
  zoom(null);
  sendToEngine((engine) => engine.restart());
  if (playing) play();
}

export function nextDecision(): void {
  void askEngine((engine) => engine.nextDecision()).then((lastWait) => lastWait && setState({ lastWait }));
}

export function select(target: Target | null): void {
  const selection = target && subjectOf(target);
  setState({ target, selection });
  sendToEngine((engine) => engine.inspect(selection));
}

export function zoom(zoomRange: [from: number, to: number] | null): void {
  setState({ zoomRange });
  sendToEngine((engine) => engine.zoom(zoomRange));
}

export function showSideTab(sideTab: SideTab): void {
  setState({ sideTab });
  revealPanel('side');
}

/** The name plays no part in the run, so renaming is not a step to undo. */
export function renameScenario(name: string): void {
  const renamed = ({ scenario, origin }: Version): Version => ({ scenario: { ...scenario, name }, origin });
  setState((state) => ({ ...renamed(state), past: state.past.map(renamed), future: state.future.map(renamed) }));
}
