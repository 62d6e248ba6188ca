import type { Pod, World } from '../engine/cluster/world';
import { advance } from '../engine/simulation';
import type { Scenario } from '../scenario/scenario';

// Nothing changes between two busy seconds of a run, so a total that is brought up to date after each one is exact.
// Keeping such totals here spares the runs that nobody asks about.

export interface Watcher<Result> {
  /** To be called after every busy second. Looking changes nothing in the run. */
  observe(): void;
  /** Up to the world's present second. */
  read(): Result;
}

/** Returns an `observe` that hands each stretch of time to `add`, with the state that held throughout it. */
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

/** Runs the world to the end of the scenario under the watchers' eyes. */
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

/** A pod of negative priority that serves nothing only holds room for others, and is meant to wait. */
export const isPlaceholder = ({ shape, workload }: Pod): boolean =>
  shape.priority < 0 && workload.traffic.offered === 0 && workload.manifest.kind === 'Deployment';

/** Takes the share that is done, from 0 to 1. */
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
