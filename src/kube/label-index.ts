import { matchesSelector, type Labels, type LabelSelector } from './selectors';

// Matching thousands of selectors against thousands of objects, without trying every pair.

export interface Labelled {
  namespace: string;
  labels: Labels;
}

/** The tag that everything has. The others are `key` and `key=value`. */
const ANY = '';

const tagsOf = (labels: Labels): string[] => [
  ANY,
  ...Object.entries(labels).flatMap(([key, value]) => [key, `${key}=${value}`]),
];

/** Whatever the selector matches has one of the tags of each of these lists. */
function tagChoices({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string[][] {
  const choices = Object.entries(matchLabels).map(([key, value]) => [`${key}=${value}`]);
  for (const { key, operator, values } of matchExpressions) {
    if (operator === 'In') choices.push([...new Set(values)].map((value) => `${key}=${value}`));
    else if (operator === 'Exists') choices.push([key]);
  }
  return choices.length > 0 ? choices : [[ANY]];
}

/** Items by tag. */
class Shelf<Item> {
  private readonly lists = new Map<string, Item[]>();

  add(tags: readonly string[], item: Item): void {
    for (const tag of tags) if (!this.lists.get(tag)?.push(item)) this.lists.set(tag, [item]);
  }

  under(tags: readonly string[]): Item[] {
    return tags.flatMap((tag) => this.lists.get(tag) ?? []);
  }

  /** Of the selector's choices, the tags that have the fewest items. */
  rarest(selector: LabelSelector): string[] {
    const size = (tags: string[]): number => tags.reduce((sum, tag) => sum + (this.lists.get(tag)?.length ?? 0), 0);
    return tagChoices(selector).reduce((fewest, tags) => (size(tags) < size(fewest) ? tags : fewest));
  }
}

function shelfIn<Key, Item>(shelves: Map<Key, Shelf<Item>>, key: Key): Shelf<Item> {
  let shelf = shelves.get(key);
  if (!shelf) shelves.set(key, (shelf = new Shelf()));
  return shelf;
}

/** Finds labelled items by selector. */
export class LabelIndex<Item> {
  private readonly byNamespace = new Map<string, Shelf<Item>>();

  add({ namespace, labels }: Labelled, item: Item): void {
    shelfIn(this.byNamespace, namespace).add(tagsOf(labels), item);
  }

  /** All that the selector matches, and perhaps others. A null namespace stands for every one. */
  candidates(namespace: string | null, selector: LabelSelector): Item[] {
    const shelves = namespace === null ? [...this.byNamespace.values()] : [this.byNamespace.get(namespace)];
    return shelves.flatMap((shelf) => shelf?.under(shelf.rarest(selector)) ?? []);
  }
}

/** Finds the items whose selector can match some labels. */
export class SelectorIndex<Item> {
  private readonly byNamespace = new Map<string | null, Shelf<Item>>();

  /** A null namespace stands for every one. */
  add(namespace: string | null, selector: LabelSelector, item: Item): void {
    const shelf = shelfIn(this.byNamespace, namespace);
    shelf.add(shelf.rarest(selector), item);
  }

  /** All whose selector matches, and perhaps others. An item is listed once for each time that it was added. */
  candidates({ namespace, labels }: Labelled): Item[] {
    const tags = tagsOf(labels);
    return [namespace, null].flatMap((scope) => this.byNamespace.get(scope)?.under(tags) ?? []);
  }
}

/** What a selector matches in one namespace, in the order in which it was given. */
export type Select<Item> = (namespace: string, selector: LabelSelector) => Item[];

export const inOrder = <Item>(items: readonly Item[], positions: number[]): Item[] =>
  positions.sort((a, b) => a - b).flatMap((position) => items[position] ?? []);

export function indexByLabel<Item extends Labelled>(items: readonly Item[]): Select<Item> {
  const index = new LabelIndex<number>();
  items.forEach((item, position) => index.add(item, position));
  return (namespace, selector) =>
    inOrder(items, index.candidates(namespace, selector)).filter(({ labels }) => matchesSelector(selector, labels));
}

export interface Selecting {
  namespace: string;
  selector: LabelSelector | undefined;
}

/** Returns a function that gives the items that select something, in the order in which they were given. */
export function indexBySelector<Item extends Selecting>(items: readonly Item[]): (labelled: Labelled) => Item[] {
  const index = new SelectorIndex<number>();
  items.forEach(({ namespace, selector }, position) => selector && index.add(namespace, selector, position));
  return (labelled) =>
    inOrder(items, index.candidates(labelled)).filter(({ selector }) => matchesSelector(selector, labelled.labels));
}
