import type { PlaceablePod } from '../cluster/placement';

/** Where a pod was put in some pass. */
export interface Hint {
  node: string;
  /** The node's position in the snapshot, which is quicker to try than its name. */
  index: number;
  pass: number;
}

/** The node that each pod was given in the last pass. Most pods are in every pass, so their entries are used again. */
export interface Hints {
  readonly byPod: Map<PlaceablePod, Hint>;
  pass: number;
  /** How many pods that pass has placed. */
  placed: number;
}

export const createHints = (): Hints => ({ byPod: new Map(), pass: 0, placed: 0 });

export function hintFor({ byPod, pass }: Hints, pod: PlaceablePod): string | undefined {
  const hint = byPod.get(pod);
  return hint?.pass === pass ? hint.node : undefined;
}

/** Drops expired entries once they are the majority. */
export function beginPass(hints: Hints): void {
  const { byPod, pass, placed } = hints;
  if (byPod.size > 2 * placed) {
    for (const [pod, hint] of byPod) if (hint.pass !== pass) byPod.delete(pod);
  }
  hints.pass++;
  hints.placed = 0;
}
