/**
 * Caches and skipped passes must never change a result. A test turns this off to check that, so every one of them
 * reads it.
 */
export const caching = { enabled: true };

/** A WeakMap that always misses while caching is off. */
// oxlint-disable-next-line no-restricted-globals
export class Cache<Key extends object, Value> extends WeakMap<Key, Value> {
  override get(key: Key): Value | undefined {
    return caching.enabled ? super.get(key) : undefined;
  }
}
