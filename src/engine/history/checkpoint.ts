import type { World } from '../cluster/world';
import { copyHistory } from './history';

function emptyLike(value: object): object {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  // Typed arrays hold only numbers, so they are complete at once. Spreading keeps an object's layout.
  return ArrayBuffer.isView(value) ? (value as Float64Array).slice() : { ...value };
}

/**
 * Like structuredClone, which overflows the stack on the chains from pod to node to pod in a large cluster.
 * Frozen objects are shared instead of copied.
 */
function deepCopy<T>(root: T): T {
  const copies = new Map<object, object>();
  const copyOf = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
    let copy = copies.get(value);
    if (!copy) copies.set(value, (copy = emptyLike(value)));
    return copy;
  };
  const result = copyOf(root) as T;
  // A Map also yields what is added while it is being walked.
  for (const [original, copy] of copies) {
    if (Array.isArray(original)) for (const item of original) (copy as unknown[]).push(copyOf(item));
    else if (original instanceof Set) for (const item of original) (copy as Set<unknown>).add(copyOf(item));
    else if (original instanceof Map) {
      for (const [key, item] of original) (copy as Map<unknown, unknown>).set(copyOf(key), copyOf(item));
    } else if (!ArrayBuffer.isView(original)) {
      const fields = copy as Record<string, unknown>;
      for (const key in fields) if (typeof fields[key] === 'object') fields[key] = copyOf(fields[key]);
    }
  }
  return result;
}

/** An independent copy, which runs on exactly as the original would. */
export function copyWorld(world: World): World {
  const { history, ...state } = world;
  return { ...deepCopy(state), history: copyHistory(history) };
}
