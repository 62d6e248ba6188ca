const LONGEST_COMPARED = 80;

/** Edits that turn one word into the other; swapping two neighbours counts as one. */
function editDistance(from: string, to: string): number {
  let [twoBack, previous]: [number[], number[]] = [[], Array.from({ length: to.length + 1 }, (_, index) => index)];
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const swapped = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current[column] = Math.min(
        (previous[column] ?? Infinity) + 1,
        (current[column - 1] ?? Infinity) + 1,
        (previous[column - 1] ?? Infinity) + (from[row - 1] === to[column - 1] ? 0 : 1),
        swapped ? (twoBack[column - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [twoBack, previous] = [previous, current];
  }
  return previous[to.length] ?? Infinity;
}

/** The name that was probably meant, or null if none is close. */
export function nearestName(typed: string, names: Iterable<string>): string | null {
  if (typed.length > LONGEST_COMPARED) return null;
  let nearest: string | null = null;
  let distanceToBeat = Math.min(3, Math.max(1, Math.floor(typed.length / 3))) + 1;
  for (const name of names) {
    if (Math.abs(name.length - typed.length) >= distanceToBeat) continue;
    const distance = editDistance(typed.toLowerCase(), name.toLowerCase());
    if (distance < distanceToBeat) [nearest, distanceToBeat] = [name, distance];
  }
  return nearest;
}
