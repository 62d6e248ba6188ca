import { noObjects } from '../base/v8-shapes';
import { Blanks } from './blanks';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/**
 * Like structuredClone, which overflows the stack on the chains from pod to node to pod in a large cluster.
 * Frozen objects are shared instead of copied, and no object is copied twice.
 */
export class Copier {
  private readonly copies = new Map<object, object>();
  private readonly blanks = new Blanks();
  /** Each copy, followed by its original. */
  private readonly unfilled: object[] = [];

  /** `standIn` may return a replacement for an object. */
  constructor(private readonly standIn: (original: object) => object | undefined = () => undefined) {}

  get objectCount(): number {
    return this.copies.size;
  }

  /** Every copy of this collection will be empty. */
  leaveEmpty(collection: object): void {
    this.copies.set(collection, Array.isArray(collection) ? noObjects() : this.blankOf(collection));
  }

  substitute<T extends object>(original: T, copy: T): void {
    this.copies.set(original, copy);
  }

  copy<T>(original: T): T {
    const copy = this.reserve(original);
    for (let next; (next = this.unfilled.pop());) this.fill(next, this.unfilled.pop());
    return copy;
  }

  /** The copy stays blank until the next call of `copy`. */
  reserve<T>(original: T): T {
    return this.begin(original) as T;
  }

  private blankOf(value: object): object {
    if (Array.isArray(value)) return value.some(isObject) ? noObjects() : value.slice();
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    return ArrayBuffer.isView(value) ? (value as Float64Array).slice() : this.blanks.like(value);
  }

  private begin(value: unknown): unknown {
    if (!isObject(value)) return value;
    let copy = this.standIn(value) ?? this.copies.get(value);
    if (copy) return copy;
    if (Object.isFrozen(value)) return value;
    this.copies.set(value, (copy = this.blankOf(value)));
    this.unfilled.push(copy, value);
    return copy;
  }

  private fill(original: object, copy: unknown): void {
    if (Array.isArray(original)) {
      // Arrays of primitives and typed arrays were already copied in full.
      const items = copy as unknown[];
      if (items.length === 0) for (const item of original) items.push(this.begin(item));
    } else if (original instanceof Set) for (const item of original) (copy as Set<unknown>).add(this.begin(item));
    else if (original instanceof Map) {
      for (const [key, item] of original) (copy as Map<unknown, unknown>).set(this.begin(key), this.begin(item));
    } else if (!ArrayBuffer.isView(original)) {
      const fields = copy as Record<string, unknown>;
      for (const key in original) fields[key] = this.begin((original as typeof fields)[key]);
    }
  }
}
