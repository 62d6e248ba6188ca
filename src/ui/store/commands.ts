import type { Subject } from '../../engine/history/decision';
import type { Change } from '../../scenario/actions';
import type { Scenario } from '../../scenario/scenario';
import type { Speed } from '../../worker/protocol';
import { askEngine, startEngine, tellEngine } from './engine';
import { UNSTARTED, usePlayground, type SideTab } from './store';

const MAX_UNDO_STEPS = 200;
const { getState, setState } = usePlayground;

function remember(scenario: Scenario): void {
  setState((state) => ({ scenario, past: [...state.past, state.scenario].slice(-MAX_UNDO_STEPS), future: [] }));
}

function load(time: number): void {
  const { scenario, playing, speed } = getState();
  tellEngine((engine) => engine.load(scenario, time));
  tellEngine((engine) => (playing ? engine.play(speed) : Promise.resolve()));
}

/** Starts a new engine on the scenario as it stands, as after a failure. */
export function resume(time: number): void {
  const { selection, zoomRange } = getState();
  startEngine();
  load(time);
  select(selection);
  zoom(zoomRange);
}

/** Opens it paused at `time`. */
export function openScenario(scenario: Scenario, time: number): void {
  setState(({ opened }) => ({ ...UNSTARTED, scenario, time, playing: false, opened: opened + 1 }));
  resume(time);
}

/** Applies the changes at the moment shown, as one step to undo. */
export function act(changes: Change[]): void {
  if (changes.length === 0) return;
  void askEngine((engine) => engine.act(changes)).then(
    (timeline) => timeline && remember({ ...getState().scenario, timeline }),
  );
}

/** Changes the scenario itself and replays it to `time`, as one step to undo. */
export function revise(fields: Partial<Scenario>, time = getState().time): void {
  remember({ ...getState().scenario, ...fields });
  load(time);
}

export function moveAction(index: number, at: number): void {
  const { timeline } = getState().scenario;
  const moved = timeline.map((action, position) => (position === index ? { ...action, at: Math.round(at) } : action));
  revise({ timeline: moved.toSorted((first, second) => first.at - second.at) });
}

export function deleteAction(index: number): void {
  revise({ timeline: getState().scenario.timeline.toSpliced(index, 1) });
}

export function undo(): void {
  const { scenario, past, future, time } = getState();
  const earlier = past.at(-1);
  if (!earlier) return;
  setState({ scenario: earlier, past: past.slice(0, -1), future: [...future, scenario] });
  load(time);
}

export function redo(): void {
  const { scenario, past, future, time } = getState();
  const later = future.at(-1);
  if (!later) return;
  setState({ scenario: later, past: [...past, scenario], future: future.slice(0, -1) });
  load(time);
}

export function play(): void {
  setState({ playing: getState().failure === null });
  tellEngine((engine) => engine.play(getState().speed));
}

export function pause(): void {
  setState({ playing: false });
  tellEngine((engine) => engine.pause());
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
  tellEngine((engine) => engine.seek(Math.max(0, Math.round(time))));
}

/** Back to 0:00. Actions stay on the timeline and play again. */
export function restart(): void {
  const { playing } = getState();
  zoom(null);
  seek(0);
  if (playing) play();
}

export function nextDecision(): void {
  tellEngine((engine) => engine.nextDecision());
}

export function select(selection: Subject | null): void {
  setState({ selection });
  tellEngine((engine) => engine.inspect(selection));
}

export function zoom(zoomRange: [from: number, to: number] | null): void {
  setState({ zoomRange });
  tellEngine((engine) => engine.zoom(zoomRange));
}

export function showSideTab(sideTab: SideTab): void {
  setState({ sideTab });
}
