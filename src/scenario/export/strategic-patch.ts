import {
  fieldsAt,
  fieldsListed,
  isFields,
  isSame,
  keysOfEither,
  ownField,
  type Fields,
} from '../../kube/schema/plain-data';

// A scenario holds only the simulated fields of an object, so a patch must never replace or remove a part that has more.

/** Lists that the API server merges item by item, with their merge keys. */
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
  `metadata annotations labels resources requests limits lifecycle advanced updatePolicy constraints
  global horizontalPodAutoscalerConfig behavior scaleUp scaleDown`.split(/\s+/),
);

function patchItems(mergeKey: string, before: Fields[], after: Fields[]): Fields[] | undefined {
  const twinIn = (items: Fields[], item: Fields): Fields | undefined =>
    items.find((each) => each[mergeKey] === item[mergeKey]);
  const changed = after.flatMap((item): Fields[] => {
    const twin = twinIn(before, item);
    const patch = twin ? strategicPatch(twin, item) : item;
    return patch ? [{ [mergeKey]: item[mergeKey], ...patch }] : [];
  });
  // Only the host port was imported, and the container still listens on its port.
  const removal = mergeKey === 'containerPort' ? { hostPort: null, hostIP: null } : { $patch: 'delete' };
  const removed = before
    .filter((item) => !twinIn(after, item))
    .map((item) => ({ [mergeKey]: item[mergeKey], ...removal }));
  return changed.length + removed.length > 0 ? [...changed, ...removed] : undefined;
}

function patchValue(key: string, before: unknown, after: unknown): unknown {
  if (isSame(before, after)) return undefined;
  const mergeKey = MERGE_KEYS.get(key);
  if (mergeKey && [before, after].some(Array.isArray))
    return patchItems(mergeKey, fieldsListed(before), fieldsListed(after));
  if (key === REPLACED_LIST && before && Array.isArray(after)) return [...fieldsListed(after), { $patch: 'replace' }];
  // The server has filled in a default here, which it refuses beside Recreate.
  if (key === 'strategy' && fieldsAt(after).type === 'Recreate') return { type: 'Recreate', rollingUpdate: null };
  if (isFields(before) && (isFields(after) || PARTLY_IMPORTED.has(key))) return strategicPatch(before, fieldsAt(after));
  return after ?? null;
}

/** The changed fields, as `kubectl patch` takes them; undefined if there are none. */
export function strategicPatch(before: object, after: object): Fields | undefined {
  const [from, to] = [fieldsAt(before), fieldsAt(after)];
  const changed = keysOfEither(from, to)
    .map((key) => [key, patchValue(key, ownField(from, key), ownField(to, key))] as const)
    .filter(([, value]) => value !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}
