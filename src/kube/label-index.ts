import { matchesSelector, type Labels, type LabelSelector } from './selectors';

export interface Labelled {
  namespace: string;
  labels: Labels;
}

/** What a selector matches in one namespace, in the order in which it was given. */
export type Select<Item> = (namespace: string, selector: LabelSelector) => Item[];

/** A look-up tests only the items with the selector's rarest label, so that many look-ups do not take quadratic time. */
export function indexByLabel<Item extends Labelled>(items: readonly Item[]): Select<Item> {
  const positions = new Map<string, number[]>();
  const under = (...parts: string[]): number[] => positions.get(parts.join(' ')) ?? [];
  items.forEach(({ namespace, labels }, position) => {
    const keys = Object.entries(labels).flatMap(([key, value]) => [[key], [key, value]]);
    for (const parts of [[], ...keys]) {
      const list = under(namespace, ...parts);
      if (list.push(position) === 1) positions.set([namespace, ...parts].join(' '), list);
    }
  });
  return (namespace, selector) => {
    const choices = [
      ...Object.entries(selector.matchLabels ?? {}).map(([key, value]) => [under(namespace, key, value)]),
      ...(selector.matchExpressions ?? []).flatMap(({ key, operator, values }) => {
        if (operator === 'In') return [[...new Set(values)].map((value) => under(namespace, key, value))];
        return operator === 'Exists' ? [[under(namespace, key)]] : [];
      }),
    ];
    const size = (lists: number[][]): number => lists.reduce((sum, list) => sum + list.length, 0);
    return choices
      .reduce((fewest, lists) => (size(lists) < size(fewest) ? lists : fewest), [under(namespace)])
      .flat()
      .sort((a, b) => a - b)
      .flatMap((position) => items[position] ?? [])
      .filter(({ labels }) => matchesSelector(selector, labels));
  };
}
