import { MI } from '../../../kube/quantity';
import { isFields } from '../../../kube/schema/plain-data';
import { textOf, valueAt, type Path } from './draft';

const MEMORY_KEY = /^((requests|limits)\.)?memory$|^memoryPerRequest$|^leak$/;
/** Maps with user-defined keys. */
const FREE_MAPS = new Set(['labels', 'matchLabels', 'nodeSelector', 'annotations']);

function holdsMemory(draft: unknown, path: Path): boolean {
  const key = String(path.at(-1));
  if (key === 'averageValue') return valueAt(draft, [...path.slice(0, -2), 'name']) === 'memory';
  return MEMORY_KEY.test(key) && !FREE_MAPS.has(String(path.at(-2)));
}

/** The newly typed amounts of memory that Kubernetes would read as a few bytes, such as `512` and `512m`. */
export function unitlessMemory(draft: unknown, initial: unknown, path: Path = []): { path: Path; amount: string }[] {
  const value = valueAt(draft, path);
  if (value === valueAt(initial, path)) return [];
  const keys = Array.isArray(value) ? [...value.keys()] : isFields(value) ? Object.keys(value) : null;
  if (keys) return keys.flatMap((key) => unitlessMemory(draft, initial, [...path, key]));
  const [, amount = '0'] = /^([\d.]+)m?$/.exec(textOf(value)) ?? [];
  return Number(amount) > 0 && Number(amount) < MI && holdsMemory(draft, path) ? [{ path, amount }] : [];
}
