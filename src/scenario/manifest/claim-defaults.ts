import { fieldsAt, isFields, type Fields } from '../../kube/schema/plain-data';
import type { Path } from '../../kube/schema/problem';
import { podSpecPath } from '../pod-patch';

// Trimmed manifests leave out what a claim must have. A disk still ties its pod to a zone, so the rest is assumed.

export interface AssumedField {
  path: Path;
  value: string;
}

function itemPaths(object: Fields, parent: string[], list: string): Path[] {
  const items = fieldsAt(object, ...parent)[list];
  return Array.isArray(items) ? items.map((_, index) => [...parent, list, index]) : [];
}

function claimPaths(object: Fields): Path[] {
  const { kind } = object;
  if (kind === 'PersistentVolumeClaim') return [[]];
  const volumes = itemPaths(object, podSpecPath(String(kind)), 'volumes');
  return [
    ...itemPaths(object, ['spec'], 'volumeClaimTemplates'),
    ...volumes.map((path) => [...path, 'ephemeral', 'volumeClaimTemplate']),
  ];
}

const valueAt = (object: unknown, path: Path): unknown =>
  path.reduce((value, key) => (value as Record<string | number, unknown> | null | undefined)?.[key], object);

/** A copy of `parent` with the value set. Anything in the way that is of the wrong type stays, to be refused. */
function withValue(parent: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(parent)) return parent.map((item, index) => (index === key ? withValue(item, rest, value) : item));
  const fields = parent ?? {};
  return isFields(fields) ? { ...fields, [key]: withValue(fields[key], rest, value) } : parent;
}

const DEFAULTS: [Path, string | string[]][] = [
  [['spec', 'accessModes'], ['ReadWriteOnce']],
  [['spec', 'resources', 'requests', 'storage'], '10Gi'],
];

/** More claims than any pod can mount. Each assumption copies their list. */
const MOST_CLAIMS = 256;

export function withClaimDefaults(raw: Fields): { object: Fields; assumed: AssumedField[] } {
  let object = raw;
  const assumed: AssumedField[] = [];
  const claims = claimPaths(raw).filter((path) => isFields(valueAt(raw, path)));
  for (const claim of claims.slice(0, MOST_CLAIMS)) {
    for (const [field, value] of DEFAULTS) {
      const path = [...claim, ...field];
      const given = valueAt(raw, path) ?? [];
      if (!Array.isArray(given) || given.length > 0) continue;
      object = withValue(object, path, value) as Fields;
      assumed.push({ path, value: String(value) });
    }
  }
  return { object, assumed };
}
