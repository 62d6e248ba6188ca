import { parseMilli } from '../kube/quantity';
import { compareText } from './printers';
import type { Item } from './resources/resource';

type Scalar = string | number | boolean;

/** The value at a path such as `.spec.containers[0].name`, if it is text, a number or a boolean. */
export function valueAt(item: Item, path: string): Scalar | undefined {
  const [first = '', ...keys] = path.match(/(?:\\\.|[^.{}[\]])+/g) ?? [];
  const value = keys.reduce<unknown>(
    (inner, key) => Object.getOwnPropertyDescriptor(inner ?? {}, key.replaceAll('\\', ''))?.value,
    item.part(first),
  );
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? value : undefined;
}

/** Items without the value come first. Quantities go by their size, and `pod-9` comes before `pod-10`. */
export function sortedBy(items: readonly Item[], path: string): Item[] {
  return items
    .map((item) => {
      const text = String(valueAt(item, path) ?? '');
      return { item, amount: parseMilli(text), text: text.replace(/\d+/g, (digits) => digits.padStart(20, '0')) };
    })
    .sort((a, b) =>
      a.amount !== null && b.amount !== null ? Number(a.amount - b.amount) : compareText(a.text, b.text),
    )
    .map(({ item }) => item);
}
