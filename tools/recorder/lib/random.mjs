import { createHash } from 'node:crypto';

/** A repeatable random source: the n-th draw is a hash of the seed and n. */
export function random(seed) {
  let draws = 0;
  const next = () => createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE(0) / 2 ** 32;
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    int,
    real: (low, high) => low + next() * (high - low),
    chance: (p) => next() < p,
    pick: (items) => items[int(0, items.length - 1)],
    sample: (items, n) =>
      items
        .map((item) => [next(), item])
        .sort((a, b) => a[0] - b[0])
        .slice(0, n)
        .map(([, item]) => item),
  };
}
