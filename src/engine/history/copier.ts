function emptyLike(value: object): object {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  // Typed arrays hold only numbers, so they are complete at once.
  return ArrayBuffer.isView(value) ? (value as Float64Array).slice() : { ...value };
}

/**
 * Like structuredClone, which overflows the stack on the chains from pod to node to pod in a large cluster.
 * Frozen objects are shared instead of copied, and no object is copied twice.
 */
export class Copier {
  private readonly copies = new Map<object, object>();
  /** Each copy, followed by its original. */
  private readonly unfilled: object[] = [];

  get objectCount(): number {
    return this.copies.size;
  }

  hasCopied(original: object): boolean {
    return this.copies.has(original);
  }

  /** Wherever the collection is met, its copy will be empty. */
  leaveEmpty(collection: object): void {
    this.copies.set(collection, emptyLike(collection));
  }

  copy<T>(original: T): T {
    const copy = this.begin(original);
    for (let next; (next = this.unfilled.pop());) this.fill(next, this.unfilled.pop());
    return copy as T;
  }

  private begin(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    let copy = this.copies.get(value);
    if (copy) return copy;
    if (Object.isFrozen(value)) return value;
    this.copies.set(value, (copy = emptyLike(value)));
    this.unfilled.push(copy, value);
    return copy;
  }

  private fill(original: object, copy: unknown): void {
    if (Array.isArray(original)) for (const item of original) (copy as unknown[]).push(this.begin(item));
    else if (original instanceof Set) for (const item of original) (copy as Set<unknown>).add(this.begin(item));
    else if (original instanceof Map) {
      for (const [key, item] of original) (copy as Map<unknown, unknown>).set(this.begin(key), this.begin(item));
    } else if (!ArrayBuffer.isView(original)) {
      const fields = copy as Record<string, unknown>;
      for (const key in fields) if (typeof fields[key] === 'object') fields[key] = this.begin(fields[key]);
    }
  }
}
