import type { PodShape } from '../cluster/placement';

/** Works something out once per shape. A shape never changes, so the answer is never stale. */
export function perShape<T extends object | null>(derive: (shape: PodShape) => T): (shape: PodShape) => T {
  const known = new WeakMap<PodShape, T>();
  return (shape) => {
    let value = known.get(shape);
    if (value === undefined) known.set(shape, (value = derive(shape)));
    return value;
  };
}
