import { between, bottomOf, cardHeight, NARROWEST_CARD, rightOf, type Box, type Card, type CardSize } from './boxes';

// Places Users, apps and backends. A chain is a set of them that calls connect.

export interface CallGraph {
  /** An MPA counts as two gauges. */
  apps: { name: string; gauges: number; hasUsers: boolean }[];
  backends: string[];
  calls: { from: string; to: string }[];
}

/** The way of one flow. `from` is null for outside load. `lanes` keep its place in the columns that it skips. */
export interface Route {
  from: string | null;
  to: string;
  source: Card;
  target: Card;
  lanes: Box[];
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
/** From this depth, the columns fit a laptop's pane only if they stand closer. */
const LONG_CHAIN = 5;

/** The longest way from an app that nobody calls. An app with Users leaves a column for them. */
function depthsOf({ apps, backends, calls }: CallGraph): Map<string, number> {
  const depths = new Map(backends.map((name) => [name, 0]));
  for (const { name, hasUsers } of apps) depths.set(name, Number(hasUsers));
  // Calls have no cycles, so this many rounds are enough.
  for (let round = 0, changed = true; changed && round < depths.size; round++) {
    changed = false;
    for (const { from, to } of calls) {
      const least = (depths.get(from) ?? 0) + 1;
      if ((depths.get(to) ?? 0) >= least) continue;
      depths.set(to, least);
      changed = true;
    }
  }
  return depths;
}

/** Each chain's names, depth first, which keeps a callee near its caller. */
function chainsOf({ apps, backends, calls }: CallGraph): string[][] {
  const seen = new Set<string>();
  function visit(name: string): string[] {
    if (seen.has(name)) return [];
    seen.add(name);
    const callees = calls.filter(({ from }) => from === name).map(({ to }) => to);
    const callers = calls.filter(({ to }) => to === name).map(({ from }) => from);
    return [name, ...[...callees, ...callers].flatMap(visit)];
  }
  const entries = apps.filter(({ name }) => !calls.some(({ to }) => to === name));
  const names = [...entries, ...apps].map(({ name }) => name);
  return [...names, ...backends].map(visit).filter((chain) => chain.length > 0);
}

type Widths = Record<Card['kind'], number>;

/** The app's or backend's card, and that of its Users, both still at the origin. */
function cardsOf(graph: CallGraph, name: string, size: CardSize, widths: Widths): [Card, Card | null] {
  const app = graph.apps.find((each) => each.name === name);
  const card = (kind: Card['kind'], height: number): Card => ({
    kind,
    name,
    size,
    x: 0,
    y: 0,
    width: widths[kind],
    height,
  });
  if (!app) return [card('backend', cardHeight(size, 0, false)), null];
  const users = app.hasUsers ? card('users', cardHeight(size, 1, true)) : null;
  return [card('workload', cardHeight(size, app.gauges, true)), users];
}

const usersRoute = (source: Card, target: Card): Route => ({ from: null, to: target.name, source, target, lanes: [] });

function placeChain(graph: CallGraph, names: string[], sizeOf: SizeOf, slack: number): Placed & { boxes: Box[] } {
  const depths = depthsOf(graph);
  const isLines = names.every((name) => sizeOf(name) === 'line');
  const widthsAt = (size: CardSize): Widths => ({
    users: between(88, 128, slack),
    workload: between(size === 'line' ? 132 : NARROWEST_CARD, 196, slack),
    backend: between(88, 108, slack),
  });
  const isLong = names.some((name) => (depths.get(name) ?? 0) >= LONG_CHAIN);
  const gap = between(isLines || isLong ? 28 : 44, 96, slack);
  const columns: Box[][] = [];
  const stack = <Item extends Box>(depth: number, box: Item): Item => {
    const column = (columns[depth] ??= []);
    const above = column.at(-1);
    box.y = above ? bottomOf(above) + STACK_GAP : 0;
    column.push(box);
    return box;
  };
  const byName = new Map<string, Card>();
  const [cards, routes]: [Card[], Route[]] = [[], []];
  for (const name of names) {
    const depth = depths.get(name) ?? 0;
    const [card, users] = cardsOf(graph, name, sizeOf(name), widthsAt(sizeOf(name)));
    if (users) routes.push(usersRoute(stack(depth - 1, users), card));
    byName.set(name, stack(depth, card));
    cards.push(...(users ? [users, card] : [card]));
  }
  for (const { from, to } of graph.calls) {
    const [source, target, first] = [byName.get(from), byName.get(to), (depths.get(from) ?? 0) + 1];
    if (!source || !target) continue;
    const lanes = Array.from({ length: Math.max(0, (depths.get(to) ?? 0) - first) }, (_, index) =>
      stack(first + index, { x: 0, y: 0, width: 0, height: LANE_HEIGHT }),
    );
    routes.push({ from, to, source, target, lanes });
  }
  let x = 0;
  for (const column of columns.filter(Boolean)) {
    const width = Math.max(...column.map((box) => box.width));
    for (const box of column) Object.assign(box, { x, width });
    x += width + gap;
  }
  const boxes = columns.flat();
  return { cards, routes, boxes, width: x - gap, height: Math.max(...boxes.map(bottomOf)) };
}

const gapOf = ({ source, target }: Route): Box => ({
  x: rightOf(source),
  y: 0,
  width: target.x - rightOf(source),
  height: Math.max(bottomOf(source), bottomOf(target)),
});

function pack(graph: CallGraph, sizeOf: SizeOf, width: number, slack: number): Placed {
  const placed: Placed = { cards: [], routes: [], width: 0, height: 0 };
  /** Cards, and the gaps that flows cross. */
  const taken: Box[] = [];
  let x = 0;
  for (const names of chainsOf(graph)) {
    const chain = placeChain(graph, names, sizeOf, slack);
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
export function placeInColumns(graph: CallGraph, sizeOf: SizeOf, width: number): Placed {
  const narrowest = pack(graph, sizeOf, width, 0);
  for (const slack of SLACKS) {
    const placed = pack(graph, sizeOf, width, slack);
    if (placed.width <= width && placed.height <= narrowest.height) return placed;
  }
  return narrowest;
}

/** For a phone: one app below the other, callers first, with their Users on the left. */
export function placeInRows(graph: CallGraph, sizeOf: SizeOf, width: number): Placed {
  const depths = depthsOf(graph);
  const hasFlows = graph.calls.length > 0 || graph.apps.some(({ hasUsers }) => hasUsers);
  const workload = hasFlows ? Math.round(0.53 * width) : width;
  const widths = { users: Math.round(0.29 * width), workload, backend: workload };
  const byName = new Map<string, Card>();
  const [cards, routes]: [Card[], Route[]] = [[], []];
  const byDepth = (first: string, second: string): number => (depths.get(first) ?? 0) - (depths.get(second) ?? 0);
  let y = 0;
  for (const name of chainsOf(graph).flatMap((chain) => chain.toSorted(byDepth))) {
    const [card, users] = cardsOf(graph, name, sizeOf(name), widths);
    byName.set(name, Object.assign(card, { x: width - workload, y }));
    if (users) routes.push(usersRoute(Object.assign(users, { y }), card));
    cards.push(...(users ? [users, card] : [card]));
    y += Math.max(card.height, users?.height ?? 0) + STACK_GAP;
  }
  for (const { from, to } of graph.calls) {
    const [source, target] = [byName.get(from), byName.get(to)];
    if (source && target) routes.push({ from, to, source, target, lanes: [] });
  }
  return { cards, routes, width: Math.max(0, ...cards.map(rightOf)), height: Math.max(0, y - STACK_GAP) };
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
