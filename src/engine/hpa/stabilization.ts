import type { Behavior } from './config';

export interface Recommendation {
  replicas: number;
  /** When it was last recommended. */
  time: number;
}

/** The earlier recommendation that overrules the present one. */
export interface Hold extends Recommendation {
  windowSeconds: number;
  /** The count after stabilizing. */
  stable: number;
}

/** A window needs only extremes, so of consecutive equal recommendations only the last is kept. */
export function rememberRecommendation(
  history: Recommendation[],
  { replicas, time }: Recommendation,
  keptSeconds: number,
): void {
  const last = history.at(-1);
  if (last?.replicas === replicas) last.time = time;
  else history.push({ replicas, time });
  while (history[0] && time - history[0].time > keptSeconds) history.shift();
}

/** The highest (`sign` 1) or lowest (-1) in the window. An entry exactly one window old has expired. */
function extreme(
  history: readonly Recommendation[],
  present: Recommendation,
  windowSeconds: number,
  sign: 1 | -1,
): Recommendation {
  let found = present;
  for (const earlier of history) {
    const inWindow = present.time - earlier.time < windowSeconds;
    if (inWindow && sign * earlier.replicas >= sign * found.replicas) found = earlier;
  }
  return found;
}

export function windowsOf(behavior: Behavior | null, defaultDownSeconds: number): { up: number; down: number } {
  return { up: behavior?.up.windowSeconds ?? 0, down: behavior?.down.windowSeconds ?? defaultDownSeconds };
}

/** Null if the current recommendation applies. */
export function findHold(
  history: readonly Recommendation[],
  present: Recommendation,
  current: number,
  behavior: Behavior | null,
  defaultDownSeconds: number,
): Hold | null {
  const windows = windowsOf(behavior, defaultDownSeconds);
  const rising = behavior !== null && present.replicas > current;
  const windowSeconds = rising ? windows.up : windows.down;
  const { replicas, time } = extreme(history, present, windowSeconds, rising ? -1 : 1);
  // Without `behavior` the highest recommendation applies even above the current count, so one spike keeps scaling up.
  const stable = behavior === null ? replicas : rising ? Math.max(current, replicas) : Math.min(current, replicas);
  return stable === present.replicas ? null : { replicas, time, windowSeconds, stable };
}
