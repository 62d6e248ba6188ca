import { EVENT_ID, getScalarValue, type Event } from 'js-yaml';
import type { Path } from '../../kube/schema/problem';

/** A long text counts as several values, so that aliases cannot multiply it unnoticed. */
const CHARACTERS_PER_VALUE = 32;

interface Extent {
  values: number;
  depth: number;
}

/** How many values the aliases add, and how deep the document then is, without expanding anything. */
export function measureAliases(events: Event[], source: string): { addedValues: number; depth: number } {
  const total = { addedValues: 0, depth: 0 };
  // Without an alias, the parser's own limit on depth is enough.
  if (!source.includes('*')) return total;
  const anchors = new Map<string, Extent>();
  const open: (Extent & { anchor: string })[] = [];
  const close = (anchor: string, { values, depth }: Extent): void => {
    if (anchor) anchors.set(anchor, { values, depth });
    total.depth = Math.max(total.depth, depth);
    const parent = open.at(-1);
    if (!parent) return;
    parent.values += values;
    parent.depth = Math.max(parent.depth, depth + 1);
  };
  for (const event of events) {
    const anchor =
      'anchorStart' in event && event.anchorStart >= 0 ? source.slice(event.anchorStart, event.anchorEnd) : '';
    if (event.type === EVENT_ID.POP) {
      const collection = open.pop();
      if (collection) close(collection.anchor, collection);
    } else if (event.type === EVENT_ID.SCALAR) {
      close(anchor, { values: 1 + (event.valueEnd - event.valueStart) / CHARACTERS_PER_VALUE, depth: 0 });
    } else if (event.type === EVENT_ID.ALIAS) {
      const extent = anchors.get(anchor) ?? { values: 1, depth: 0 };
      total.addedValues += extent.values;
      close('', extent);
    } else if (event.type !== EVENT_ID.DOCUMENT) {
      // Until it closes, an alias to this collection would make it hold itself.
      if (anchor) anchors.set(anchor, { values: Infinity, depth: 1 });
      open.push({ anchor, values: 1, depth: 1 });
    }
  }
  return total;
}

function offsetOf(event: Event | undefined): number {
  if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return -1;
  return event.type === EVENT_ID.SCALAR
    ? event.valueStart
    : event.type === EVENT_ID.ALIAS
      ? event.anchorStart
      : event.start;
}

/** The index of the event after the node that begins at `start`. */
function skipNode(events: Event[], start: number): number {
  let [index, depth] = [start, 0];
  do {
    const type = events[index++]?.type ?? EVENT_ID.POP;
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
    else if (type === EVENT_ID.POP) depth--;
  } while (depth > 0);
  return index;
}

type Children = Map<string | number, { offset: number; node: number }>;

function childrenOf(events: Event[], source: string, node: number): Children {
  const children: Children = new Map();
  const isMapping = events[node]?.type === EVENT_ID.MAPPING;
  if (!isMapping && events[node]?.type !== EVENT_ID.SEQUENCE) return children;
  for (let index = node + 1, event = events[index]; event && event.type !== EVENT_ID.POP; event = events[index]) {
    const value = isMapping ? skipNode(events, index) : index;
    const key = isMapping && event.type === EVENT_ID.SCALAR ? getScalarValue(source, event) : children.size;
    children.set(key, { offset: offsetOf(event), node: value });
    index = skipNode(events, value);
  }
  return children;
}

/** Finds where in one document's source a path leads, or as far as it does lead. */
export function createLocator(events: Event[], source: string): (path: Path) => number {
  const root = 1;
  const known = new Map<number, Children>();
  return (path) => {
    let [node, offset] = [root, Math.max(0, offsetOf(events[root]))];
    for (const key of path) {
      const children = known.get(node) ?? childrenOf(events, source, node);
      // Only long lists are cached, because each of their items is looked up.
      if (children.size > 16 || node === root) known.set(node, children);
      const child = children.get(key);
      if (!child) break;
      node = child.node;
      if (child.offset >= 0) offset = child.offset;
    }
    return offset;
  };
}

/** Turns offsets in `text` into line numbers. */
export function createLineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? Infinity) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}
