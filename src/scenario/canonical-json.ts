import { isFields } from '../kube/schema/plain-data';

function withSortedKeys(value: unknown): unknown {
  // A run's series are long lists of numbers, which need no copy.
  if (Array.isArray(value)) return value.some((item) => typeof item === 'object') ? value.map(withSortedKeys) : value;
  if (!isFields(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}

/** JSON with sorted keys, so that equal data gives equal text however it was written. */
export const canonicalJson = (value: unknown): string => JSON.stringify(withSortedKeys(value));
