import { applyMergePatch, MERGED_BY_NAME } from '../../../kube/schema/merge-patch';
import { isFields, isSame } from '../../../kube/schema/plain-data';
import { valueAt } from './draft';

/** Containers merge by name, so only the changed ones are listed, each with only its changed fields. */
function diffContainers(before: unknown[], after: unknown[]): unknown[] {
  return after.flatMap((item) => {
    const name = valueAt(item, 'name');
    const patch = diffFields(
      before.find((old) => valueAt(old, 'name') === name),
      item,
    );
    return isEmpty(patch) ? [] : [{ name, ...patch }];
  });
}

function diffValue(key: string, before: unknown, after: unknown): unknown {
  if (isSame(before, after)) return undefined;
  if (after === undefined) return null;
  if (MERGED_BY_NAME.has(key) && Array.isArray(before) && Array.isArray(after)) return diffContainers(before, after);
  if (!isFields(before) || !isFields(after)) return after;
  const patch = diffFields(before, after);
  return isEmpty(patch) ? undefined : patch;
}

export const isEmpty = (patch: object): boolean => Object.keys(patch).length === 0;

/** The smallest merge patch that turns `before` into `after`, so links stay short and other fields are left alone. */
export function diffFields(before: unknown, after: unknown): Record<string, unknown> {
  const keys = new Set([before, after].flatMap((side) => (isFields(side) ? Object.keys(side) : [])));
  return Object.fromEntries(
    [...keys]
      .map((key) => [key, diffValue(key, valueAt(before, [key]), valueAt(after, [key]))] as const)
      .filter(([, value]) => value !== undefined),
  );
}

/** Null when no patch can do it: one cannot remove or rename a container. */
export function exactPatch(before: unknown, after: unknown): Record<string, unknown> | null {
  const patch = diffFields(before, after);
  return isSame(applyMergePatch(before, patch), after) ? patch : null;
}
