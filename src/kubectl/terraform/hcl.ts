// Writes HCL as `terraform fmt` lays it out.

/** Written as it is. It never holds a user's text. */
export class Expression {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }
}

export type Value = string | number | boolean | Expression | string[] | Record<string, string>;

export type Item =
  | { name: string; value: Value }
  | { name: string; labels?: string[]; body: Item[] }
  /** One line. A user's text must go through `writeValue`. */
  | { comment: string };

const escapeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Within quotes, `${` and `%{` begin a template. Their signs are escaped, since doubling fails after another sign. */
const quoted = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replace(/[$%](?=[$%]*\{)|[\p{Cc}\u2028\u2029]/gu, escapeOf)}"`;

export function writeValue(value: Value): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object') return String(value);
  if (value instanceof Expression) return value.code;
  if (Array.isArray(value)) return `[${value.map(quoted).join(', ')}]`;
  const pairs = Object.entries(value).map(([key, text]) => `${quoted(key)} = ${quoted(text)}`);
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

/** The signs of equality line up in each run of arguments. */
function widthAt(items: Item[], index: number): number {
  const first = items.findLastIndex((item, place) => place < index && !('value' in item)) + 1;
  const end = items.findIndex((item, place) => place > index && !('value' in item));
  return Math.max(
    ...items.slice(first, end < 0 ? undefined : end).map((item) => ('value' in item ? item.name.length : 0)),
  );
}

function linesOf(items: Item[]): string[] {
  // A comment belongs to what follows it.
  const isBlockAt = (index: number): boolean => {
    const item = items.slice(index).find((each) => !('comment' in each));
    return item !== undefined && 'body' in item;
  };
  return items.flatMap((item, index) => {
    const previous = items[index - 1];
    const gap = previous && !('comment' in previous) && ('body' in previous || isBlockAt(index)) ? [''] : [];
    if ('comment' in item) return [...gap, `# ${item.comment}`];
    if ('value' in item) return [...gap, `${item.name.padEnd(widthAt(items, index))} = ${writeValue(item.value)}`];
    const head = [item.name, ...(item.labels ?? []).map(quoted), '{'].join(' ');
    return [...gap, head, ...linesOf(item.body).map((line) => line && `  ${line}`), '}'];
  });
}

export const writeHcl = (items: Item[]): string => `${linesOf(items).join('\n')}\n`;
