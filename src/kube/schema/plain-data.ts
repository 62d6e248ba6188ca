// Reading and comparing JSON of unknown shape.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The fields found by following `keys`; none if anything on the way is missing or of another type. */
export function fieldsAt(value: unknown, ...keys: string[]): Fields {
  let found = value;
  for (const key of keys) found = isFields(found) ? found[key] : undefined;
  return isFields(found) ? found : {};
}

/** The items of a list that have fields; none if it is no list. */
export const fieldsListed = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isFields) : []);

/** Keys come from users, so `constructor` must not find something on the prototype. */
export const ownField = <Value>(fields: Readonly<Record<string, Value>>, key: string): Value | undefined =>
  Object.hasOwn(fields, key) ? fields[key] : undefined;

export const keysOfEither = (first: Fields, second: Fields): string[] => [
  ...new Set([...Object.keys(first), ...Object.keys(second)]),
];

/** The order of fields does not matter, and an undefined one counts as absent. */
export function isSame(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, index) => isSame(item, second[index]));
  }
  if (!isFields(first) || !isFields(second)) return false;
  return (
    Object.keys(first).every((key) => isSame(first[key], ownField(second, key))) &&
    Object.keys(second).every((key) => second[key] === undefined || Object.hasOwn(first, key))
  );
}
