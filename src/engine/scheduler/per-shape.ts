import { Cache, caching } from '../base/caching';
import type { PodShape } from '../cluster/placement';

/** Memoises a function per shape. Shapes are immutable, so results never go stale. */
export function perShape<T extends object | number | null>(derive: (shape: PodShape) => T): (shape: PodShape) => T {
  const known = new Cache<PodShape, T>();
  // Most calls have the same shape as the previous call.
  let last: { shape: PodShape; value: T } | undefined;
  return (shape) => {
    if (caching.enabled && last?.shape === shape) return last.value;
    let value = known.get(shape);
    if (value === undefined) known.set(shape, (value = derive(shape)));
    last = { shape, value };
    return value;
  };
}
