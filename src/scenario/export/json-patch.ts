import { isFields, isSame, keysOfEither, ownField, type Fields } from '../../kube/schema/plain-data';

/** One step of a JSON patch (RFC 6902). */
export interface Operation {
  op: 'add' | 'remove' | 'test';
  path: string;
  value?: unknown;
}

const escaped = (key: string): string => key.replaceAll('~', '~0').replaceAll('/', '~1');

function valueOperations(path: string, before: unknown, after: unknown): Operation[] {
  if (isSame(before, after)) return [];
  if (after === undefined) return [{ op: 'remove', path }];
  if (!isFields(before) || !isFields(after)) return [{ op: 'add', path, value: after }];
  return keysOfEither(before, after).flatMap((key) =>
    valueOperations(`${path}/${escaped(key)}`, ownField(before, key), ownField(after, key)),
  );
}

/**
 * Patches a list item by item, so that items keep the fields that were not imported. Each item's `key` is tested first:
 * if the real list has another order, the whole patch fails.
 */
export function listOperations(path: string, key: string, before: Fields[], after: Fields[]): Operation[] {
  const twins = before.map((item, index) => {
    const inPlace = after[index];
    if (inPlace && inPlace[key] === item[key]) return inPlace;
    const isRenamed = inPlace && !before.some((other) => other[key] === inPlace[key]);
    return after.find((other) => other[key] === item[key]) ?? (isRenamed ? inPlace : undefined);
  });
  const changes = before.map((item, index): Operation[] => {
    const operations = valueOperations(`${path}/${index}`, item, twins[index]);
    return operations.length > 0
      ? [{ op: 'test', path: `${path}/${index}/${key}`, value: item[key] }, ...operations]
      : [];
  });
  const additions = after
    .filter((item) => !twins.includes(item))
    .map((value): Operation => ({ op: 'add', path: `${path}/-`, value }));
  // The last item first, since a removal moves those behind it.
  return [...changes.toReversed().flat(), ...additions];
}
