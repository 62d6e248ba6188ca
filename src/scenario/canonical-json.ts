import { isFields } from '../kube/schema/plain-data';

/** JSON with sorted keys, so that equal data gives equal text however it was written. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, field: unknown) =>
    isFields(field) ? Object.fromEntries(Object.entries(field).toSorted(([a], [b]) => (a < b ? -1 : 1))) : field,
  );
}
