import { between, bottomOf, cardHeight, NARROWEST_CARD, rightOf, type Box, type Card, type CardSize } from './boxes';
import type { CallGraph, Chain, Slot } from './ranks';

// Gives Users, apps and backends their boxes, in the order of their chains.

/** The way of one flow. `from` is null for outside load. `lanes` keep its place in the columns that it skips. */
export interface Route {
  from: string | null;
  to: string;
  source: Card;
  target: Card;
  lanes: Box[];
  /** On a phone, nothing else lies to the left of where it ends. */
  hasRoomAside?: boolean;
}

export interface Placed {
  cards: Card[];
  routes: Route[];
  width: number;
  height: number;
}

export type SizeOf = (name: string) => CardSize;

const STACK_GAP = 5;
const CHAIN_GAP = 20;
const LANE_HEIGHT = 8;
/** Beyond this many, the columns fit a laptop's pane only if they stand closer. */
const LONG_CHAIN = 5;

type Widths = Record<Card['kind'], number>;

/** Still at the origin. */
function cardOf(graph: CallGraph, { kind: slot, name }: Slot & { name: string }, size: CardSize, widths: Widths): Card {
  const app = graph.apps.find((each) => each.name === name);
  const kind = slot === 'users' ? slot : app ? 'workload' : 'backend';
  const height = cardHeight(size, slot === 'users' ? 1 : (app?.gauges ?? 0), app !== undefined);
  return { kind, name, size, x: 0, y: 0, width: widths[kind], height };
}

function routesOf({ calls }: CallGraph, cards: Card[], lanes: (Box & Pick<Route, 'from' | 'to'>)[] = []): Route[] {
  const byName = new Map(cards.flatMap((card) => (card.kind === 'users' ? [] : [[card.name, card] as const])));
  const users = cards.filter(({ kind }) => kind === 'users').map((source) => ({ from: null, to: source.name, source }));
  const callers = calls.map(({ from, to }) => ({ from, to, source: byName.get(from) }));
  return [...users, ...callers].flatMap(({ from, to, source }) => {
    const target = byName.get(to);
    const own = lanes.filter((lane) => lane.from === from && lane.to === to);
    return source && target ? { from, to, source, target, lanes: own } : [];
  });
}

function placeChain(graph: CallGraph, chain: Chain, sizeOf: SizeOf, slack: number): Placed & { boxes: Box[] } {
  const widthsAt = (size: CardSize): Widths => ({
    users: between(88, 128, slack),
    workload: between(size === 'line' ? 132 : NARROWEST_CARD, 196, slack),
    backend: between(88, 108, slack),
  });
  const isLines = chain.flat().every((slot) => slot.kind === 'lane' || sizeOf(slot.name) === 'line');
  const gap = between(isLines || chain.length > LONG_CHAIN ? 28 : 44, 96, slack);
  let x = 0;
  const boxes = chain.flatMap((slots) => {
    const column = slots.map((slot) =>
      slot.kind === 'lane'
        ? { ...slot, x: 0, y: 0, width: 0, height: LANE_HEIGHT }
        : cardOf(graph, slot, sizeOf(slot.name), widthsAt(sizeOf(slot.name))),
    );
    const width = Math.max(...column.map((box) => box.width));
    let y = 0;
    for (const box of column) y = bottomOf(Object.assign(box, { x, y, width })) + STACK_GAP;
    x += width + gap;
    return column;
  });
  const [cards, lanes] = [boxes.filter((box) => box.kind !== 'lane'), boxes.filter((box) => box.kind === 'lane')];
  return {
    cards,
    routes: routesOf(graph, cards, lanes),
    boxes,
    width: x - gap,
    height: Math.max(...boxes.map(bottomOf)),
  };
}

const gapOf = ({ source, target }: Route): Box => ({
  x: rightOf(source),
  y: 0,
  width: target.x - rightOf(source),
  height: Math.max(bottomOf(source), bottomOf(target)),
});

function pack(graph: CallGraph, chains: Chain[], sizeOf: SizeOf, width: number, slack: number): Placed {
  const placed: Placed = { cards: [], routes: [], width: 0, height: 0 };
  /** Cards, and the gaps that flows cross. */
  const taken: Box[] = [];
  let x = 0;
  for (const columns of chains) {
    const chain = placeChain(graph, columns, sizeOf, slack);
    if (x + chain.width > width) x = 0;
    // It rises into the room that the chains above leave, such as below a caller of many.
    const [left, right] = [x, x + chain.width];
    const y = Math.max(
      0,
      ...taken.flatMap((box) => (box.x < right && rightOf(box) > left ? bottomOf(box) + STACK_GAP : [])),
    );
    for (const box of chain.boxes) Object.assign(box, { x: box.x + x, y: box.y + y });
    taken.push(...chain.boxes, ...chain.routes.map(gapOf));
    placed.cards.push(...chain.cards);
    placed.routes.push(...chain.routes);
    placed.width = Math.max(placed.width, x + chain.width);
    placed.height = Math.max(placed.height, y + chain.height);
    x += chain.width + CHAIN_GAP;
  }
  return placed;
}

const SLACKS = [1, 0.85, 0.7, 0.55, 0.4, 0.25, 0.1];

/** Left to right by call depth. Chains stand side by side, as wide as they can be without taking another row. */
export function placeInColumns(graph: CallGraph, chains: Chain[], sizeOf: SizeOf, width: number): Placed {
  const narrowest = pack(graph, chains, sizeOf, width, 0);
  for (const slack of SLACKS) {
    const placed = pack(graph, chains, sizeOf, width, slack);
    if (placed.width <= width && placed.height <= narrowest.height) return placed;
  }
  return narrowest;
}

/** On a phone, calls run down between the callees on both sides. */
export const TRUNK_WIDTH = 32;
/** This many callees in one column leave no room for the rest of the loop. */
const MANY_CALLEES = 4;
/** Callees on both sides stand further from the trunk, so that each branch shows where it comes from. */
const FAN_INSET = 10;
/** Above a first callee, so that the call is seen to leave its caller. */
const CALL_GAP = 8;

/** For a phone: one app below the other, callers first, with their Users on the left. A callee is indented. */
export function placeInRows(graph: CallGraph, chains: Chain[], sizeOf: SizeOf, width: number): Placed {
  const { apps, calls } = graph;
  const hasUsers = (name: string): boolean => apps.some((app) => app.name === name && app.hasUsers);
  const isCalled = (name: string): boolean => calls.some(({ to }) => to === name);
  const workload = calls.length > 0 || apps.some((app) => app.hasUsers) ? Math.round(0.53 * width) : width;
  const widths = { users: Math.round(0.29 * width), workload, backend: workload };
  const left = width - workload;
  const cards: Card[] = [];
  let y = 0;
  for (const chain of chains) {
    const names = chain.flat().flatMap((slot) => (slot.kind === 'card' ? slot.name : []));
    const [, ...callees] = names;
    const isLeaf = (name: string): boolean =>
      sizeOf(name) === 'line' && !hasUsers(name) && !calls.some(({ from }) => from === name);
    const isFan = callees.length >= MANY_CALLEES && callees.every(isLeaf);
    for (const [index, name] of names.entries()) {
      const card = cardOf(graph, { kind: 'card', name }, sizeOf(name), widths);
      const isInFan = isFan && index > 0;
      const indent = isCalled(name) ? TRUNK_WIDTH + (isInFan ? FAN_INSET : 0) : 0;
      if (index === 1 && !isFan) y += CALL_GAP;
      // The two sides alternate, since two arrows on one level would read as a call between the callees.
      if (isInFan && index > 1) y = (cards.at(-1)?.y ?? 0) + Math.ceil((card.height + STACK_GAP) / 2);
      Object.assign(card, { x: left + indent, y, width: workload - indent });
      if (hasUsers(name)) cards.push({ ...cardOf(graph, { kind: 'users', name }, sizeOf(name), widths), y });
      if (isInFan && index % 2 === 0) Object.assign(card, { x: 0, width: left - FAN_INSET });
      cards.push(card);
      y = Math.max(...cards.map(bottomOf)) + STACK_GAP;
    }
  }
  const hasRoomAside = ({ from, to, target }: Route): boolean =>
    from !== null &&
    target.x > 0 &&
    calls.every((call) => call.to !== to || call.from === from) &&
    !cards.some((card) => card.x === 0 && card.y < bottomOf(target) && bottomOf(card) > target.y);
  return {
    cards,
    routes: routesOf(graph, cards).map((route) => ({ ...route, hasRoomAside: hasRoomAside(route) })),
    width: Math.max(0, ...cards.map(rightOf)),
    height: Math.max(0, y - STACK_GAP),
  };
}

/** An app with its callers and callees. */
export function neighbourhoodOf({ apps, backends, calls }: CallGraph, app: string | null): CallGraph {
  const own = calls.filter(({ from, to }) => from === app || to === app);
  const names = new Set([app, ...own.flatMap(({ from, to }) => [from, to])]);
  return {
    apps: apps.filter(({ name }) => names.has(name)),
    backends: backends.filter((name) => names.has(name)),
    calls: own,
  };
}
