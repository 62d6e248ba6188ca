import type { Pod, World } from '../engine/cluster/world';
import { advance } from '../engine/simulation';
import type { Scenario } from '../scenario/scenario';

// State is constant between two busy seconds, so totals updated after each one are exact. They are kept outside the
// engine so that runs without analysis do not pay for them.

export interface Watcher<Result> {
  /** Call after every busy second. It does not change the run. */
  observe(): void;
  /** The totals up to the world's current second. */
  read(): Result;
}

/** Returns an `observe` that calls `add` for each interval, with the state during that interval. */
export function overStretches<State>(
  world: World,
  look: () => State,
  add: (state: State, seconds: number, from: number) => void,
): () => void {
  let [state, from] = [look(), world.time];
  return () => {
    if (world.time > from) add(state, world.time - from, from);
    [state, from] = [look(), world.time];
  };
}

/** Runs the world to the end of the scenario, calling the watchers after each busy second. */
export function runWatched(
  world: World,
  scenario: Pick<Scenario, 'timeline' | 'duration'>,
  watchers: Pick<Watcher<unknown>, 'observe'>[],
): void {
  advance(world, scenario.timeline, scenario.duration, () => {
    for (const watcher of watchers) watcher.observe();
    return false;
  });
}

/** A pod with negative priority that serves nothing only reserves capacity, so its waiting is expected. */
export const isPlaceholder = ({ shape, workload }: Pod): boolean =>
  shape.priority < 0 && workload.traffic.offered === 0 && workload.manifest.kind === 'Deployment';

/** Receives the completed fraction, from 0 to 1. */
export type OnProgress = (share: number) => void;

/** Reports each whole percent. */
export function watchProgress(
  world: World,
  { duration }: Scenario,
  onProgress?: OnProgress,
): Pick<Watcher<unknown>, 'observe'> {
  let reported = 0;
  const observe = (): void => {
    const percent = Math.floor((100 * world.time) / duration);
    if (percent > reported) onProgress?.((reported = percent) / 100);
  };
  return { observe };
}
