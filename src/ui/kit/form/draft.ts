import { isFields } from '../../../kube/schema/plain-data';

// A form edits plain JSON that may be invalid for the moment, so all of it is `unknown` until it is checked.

export type Path = readonly (string | number)[];

/** A path, or its keys joined by dots when none of them holds a dot. */
export type At = Path | string;

export const toPath = (at: At): Path => (typeof at === 'string' ? at.split('.').filter(Boolean) : at);

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((key, index) => path[index] === key);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

function childOf(parent: unknown, key: string | number): unknown {
  if (typeof key === 'number') return listOf(parent)[key];
  return isFields(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export const valueAt = (root: unknown, at: At): unknown => toPath(at).reduce(childOf, root);

/** A copy with `value` at `path`. `undefined` removes it, with the parents it leaves empty below depth `keptDepth`. */
export function withValue(root: unknown, path: Path, value: unknown, keptDepth = 0): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const child = withValue(childOf(root, key), rest, value, keptDepth - 1);
  if (typeof key === 'number') return Object.assign([...listOf(root)], { [key]: child });
  const fields = new Map(Object.entries(isFields(root) ? root : {}));
  if (child === undefined) fields.delete(key);
  else fields.set(key, child);
  return fields.size === 0 && keptDepth < 0 ? undefined : Object.fromEntries(fields);
}

/** A Japanese keyboard types digits, letters and signs at full width. */
export const halfWidth = (typed: string): string => typed.normalize('NFKC');

/** Text that is not a number is returned as text, for the validator to report. */
export function parseNumber(text: string): number | string | undefined {
  const trimmed = halfWidth(text).trim();
  return /^-?(\d+\.?\d*|\.\d+)$/.test(trimmed) ? Number(trimmed) : trimmed || undefined;
}
