// V8 fits the layout of objects and arrays to the values that it has seen in them, and discards the code compiled for a
// layout when that changes. Compiling takes up to half of a short run, so busy data gets its final layout at once.

/** Stands for any number that is not a small whole one. */
export const FRACTION = 0.5;

/** Leaves the object as it is, but shows V8 what the fields of such objects will hold later. */
export function expectValues<T extends object>(object: T, later: Partial<T>): T {
  const present = { ...object };
  return Object.assign(object, later, present);
}

/** `[]`, laid out for objects. A plain one is laid out for whole numbers until its first item. */
export function noObjects<T extends object>(): T[] {
  const list = [null];
  list.pop();
  return list as never[];
}

/** `[]`, laid out for fractions. */
export const noNumbers = (): number[] => [FRACTION].slice(1);
