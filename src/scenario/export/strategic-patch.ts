import { fieldsAt, isFields, type Fields } from '../merge-patch';

// A scenario holds only the simulated fields of an object, so a patch must never replace or remove a part that has more.

/** Lists that the API server merges item by item, and the field that it tells items apart by. */
const MERGE_KEYS = new Map([
  ['containers', 'name'],
  ['initContainers', 'name'],
  ['volumes', 'name'],
  ['ports', 'containerPort'],
]);
/** The API server would merge this list too, but its key is not unique, and it is imported whole. */
const REPLACED_LIST = 'topologySpreadConstraints';
/** When one of these goes, only the fields that the scenario had in it are removed. */
const PARTLY_IMPORTED = new Set(
  'metadata annotations labels resources requests limits readinessProbe startupProbe advanced'.split(' '),
);

export function isSame(first: unknown, second: unknown): boolean {
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, index) => isSame(item, second[index]));
  }
  if (!isFields(first) || !isFields(second)) return first === second;
  return keysOf(first, second).every((key) => isSame(own(first, key), own(second, key)));
}

const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined);
const keysOf = (first: Fields, second: Fields): string[] => [
  ...new Set([...Object.keys(first), ...Object.keys(second)]),
];
const itemsOf = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isFields) : []);

function patchItems(mergeKey: string, before: Fields[], after: Fields[]): Fields[] | undefined {
  const twinIn = (items: Fields[], item: Fields): Fields | undefined =>
    items.find((each) => each[mergeKey] === item[mergeKey]);
  const changed = after.flatMap((item): Fields[] => {
    const twin = twinIn(before, item);
    const patch = twin ? strategicPatch(twin, item) : item;
    return patch ? [{ [mergeKey]: item[mergeKey], ...patch }] : [];
  });
  const removed = before
    .filter((item) => !twinIn(after, item))
    .map((item) => ({ [mergeKey]: item[mergeKey], $patch: 'delete' }));
  return changed.length + removed.length > 0 ? [...changed, ...removed] : undefined;
}

function patchValue(key: string, before: unknown, after: unknown): unknown {
  if (isSame(before, after)) return undefined;
  const mergeKey = MERGE_KEYS.get(key);
  if (mergeKey && [before, after].some(Array.isArray)) return patchItems(mergeKey, itemsOf(before), itemsOf(after));
  if (key === REPLACED_LIST && before && Array.isArray(after)) return [...itemsOf(after), { $patch: 'replace' }];
  // The server has filled in a default here, which it refuses beside Recreate.
  if (key === 'strategy' && fieldsAt(after).type === 'Recreate') return { type: 'Recreate', rollingUpdate: null };
  if (isFields(before) && (isFields(after) || PARTLY_IMPORTED.has(key))) return strategicPatch(before, fieldsAt(after));
  return after ?? null;
}

/** The changed fields, as `kubectl patch` takes them; undefined if there are none. */
export function strategicPatch(before: object, after: object): Fields | undefined {
  const [from, to] = [fieldsAt(before), fieldsAt(after)];
  const changed = keysOf(from, to)
    .map((key) => [key, patchValue(key, own(from, key), own(to, key))] as const)
    .filter(([, value]) => value !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}
