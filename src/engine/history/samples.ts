// One series' values in time order. Most series seldom change, so a run of equal values is stored as its length.

export interface Numbers {
  /** NaN means unknown. An array of only numbers is stored unboxed, and is much cheaper to keep and copy. */
  values: number[];
  /** How many of `values` belong to this list. Copies share the append-only array until their writes diverge. */
  length: number;
}

export interface Samples extends Numbers {
  count: number;
  /** The last of `values`, at hand, and how often it has come again. */
  last: number;
  repeats: number;
}

/** In `values`, it is followed by how often the value before it came again. No series has this value. */
const REPEATED = -Infinity;

export function push(numbers: Numbers, value: number): void {
  if (numbers.values.length > numbers.length) numbers.values = numbers.values.slice(0, numbers.length);
  numbers.values[numbers.length++] = value;
}

export function lastSampleButOne({ values, length, last, repeats }: Samples): number {
  if (repeats > 0) return last;
  return values[length > 3 && values[length - 3] === REPEATED ? length - 4 : length - 2] ?? NaN;
}

export function addSample(samples: Samples, value: number): void {
  if (samples.count++ > 0 && Object.is(value, samples.last)) {
    samples.repeats++;
    return;
  }
  if (samples.repeats > 0) {
    push(samples, REPEATED);
    push(samples, samples.repeats);
    samples.repeats = 0;
  }
  push(samples, value);
  samples.last = value;
}

/** Writes them into `list`, from index `from` on. */
export function copySamples({ values, length, last, repeats }: Samples, list: Float64Array, from: number): void {
  let next = from;
  for (let at = 0; at < length; at++) {
    if (values[at] !== REPEATED) list[next++] = values[at] ?? NaN;
    else list.fill(list[next - 1] ?? NaN, next, (next += values[++at] ?? 0));
  }
  list.fill(last, next, next + repeats);
}
