import { isFields } from './plain-data';

export { isFields };

/** A JSON merge patch: omitted fields stay, `null` removes, lists are replaced. */
export type MergePatch<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: MergePatch<T[Key]> | null }
    : T;

// As with `kubectl patch`, containers merge by name, so a patch can change one request and nothing else.
export const MERGED_BY_NAME = new Set(['containers', 'initContainers']);

function mergeByName(items: unknown[], patches: unknown[]): unknown[] {
  const nameOf = (item: unknown): unknown => (isFields(item) ? item.name : undefined);
  const merged = [...items];
  for (const patch of patches) {
    const index = merged.findIndex((item) => nameOf(item) === nameOf(patch));
    merged[index < 0 ? merged.length : index] = applyMergePatch(merged[index], patch);
  }
  return merged;
}

/** Returns the patched copy. It is `unknown` because a patch can break any rule: validate it. */
export function applyMergePatch(target: unknown, patch: unknown): unknown {
  if (!isFields(patch)) return patch;
  const fields = new Map(Object.entries(isFields(target) ? target : {}).filter(([, value]) => value !== undefined));
  for (const [key, value] of Object.entries(patch)) {
    const current = fields.get(key);
    if (value === undefined) continue;
    if (value === null) fields.delete(key);
    else if (MERGED_BY_NAME.has(key) && Array.isArray(current) && Array.isArray(value)) {
      fields.set(key, mergeByName(current, value));
    } else fields.set(key, applyMergePatch(current, value));
  }
  return Object.fromEntries(fields);
}
