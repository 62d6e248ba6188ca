import { between, bottomOf, type Box, type Card, type CardSize } from './boxes';
import { neighbourhoodOf, placeInColumns, placeInRows, type Placed, type Route, type SizeOf } from './chains';
import type { CallGraph, Rank } from './ranks';

// The loop from top to bottom: apps, then Pending with the node autoscalers, then the pools. It depends on what is
// configured and on the pane, but not on load or pods, so that cards keep their place.

export interface Outline extends CallGraph {
  /** The app that opens if not all can. */
  focus: string | null;
  /** The focus while nothing is selected. */
  leader: string | null;
  hasNap: boolean;
  /** The scenario starts with enough pools to need more height. */
  hasManyPools: boolean;
}

export interface Layout {
  phone: boolean;
  /** Of the middle row. */
  size: CardSize;
  cards: Card[];
  routes: Route[];
  /** Lists all apps if they are too many for cards. */
  directory: (Box & { detail: 'lines' | 'tiles' }) | null;
  /** Below the last app. */
  appsBottom: number;
  pending: Box;
  ca: Box;
  nap: Box | null;
  /** Its height is the most that the pools may take. */
  pools: Box;
  /** More than the pane's if a chain of calls is too long for it. */
  width: number;
}

export const PHONE_WIDTH = 560;
export const MOST_CARDS = 6;
const MOST_LINES = 30;
export const DIRECTORY_LINE = { width: 146, height: 24, gap: 4 };
export const TILE = { size: 16, gap: 2 };
const DIRECTORY_GAP = 10;
/** What the pools get if there are many, what they usually get, the least, and the least while an app is selected. */
const POOLS_HEIGHT = { many: 156, usual: 120, least: 80, squeezed: 60 };

/** The gap above the middle row, its height, and the gap below. */
const MIDDLE = {
  roomy: [40, 76, 32],
  medium: [28, 62, 22],
  tight: [24, 56, 20],
  line: [24, 56, 20],
} satisfies Record<CardSize, [number, number, number]>;

const middleHeight = (size: CardSize): number => MIDDLE[size].reduce((sum, height) => sum + height);

type Apps = Placed & Pick<Layout, 'size' | 'directory'>;
type Place = (graph: CallGraph, sizeOf: SizeOf) => Placed;

/** Every app in the graph itself, from the largest cards to the smallest. */
function* wholeGraphs(outline: Outline, width: number, place: Place): Generator<Apps> {
  const { apps, calls, focus } = outline;
  const phone = width < PHONE_WIDTH;
  const near = neighbourhoodOf(outline, focus);
  const opened = new Set(phone ? [focus] : [...near.apps.map(({ name }) => name), ...near.backends]);
  const sized = (size: CardSize, others: CardSize, open = opened): Apps => ({
    ...place(outline, (name) => (open.has(name) ? size : others)),
    size,
    directory: null,
  });
  if (apps.length <= MOST_CARDS) {
    yield sized('roomy', 'roomy');
    yield sized('medium', 'medium');
    if (phone) yield* [sized('medium', 'tight'), sized('medium', 'line')];
    else {
      const scaled = new Set(apps.flatMap(({ name, gauges, hasUsers }) => (gauges > 0 || hasUsers ? name : [])));
      yield* [sized('medium', 'line', scaled), sized('tight', 'tight'), sized('tight', 'line', scaled)];
    }
  }
  if (apps.length > MOST_CARDS && (apps.length > MOST_LINES || calls.length === 0)) return;
  yield sized('tight', 'line');
  yield sized('tight', 'line', new Set([focus]));
}

export const linesPerRow = (width: number): number =>
  Math.max(1, Math.floor((width + DIRECTORY_LINE.gap) / (DIRECTORY_LINE.width + DIRECTORY_LINE.gap)));

/** A list of all apps, and below it the one in focus with its callers and callees. */
function withDirectory(outline: Outline, width: number, room: number, place: Place): Apps {
  const count = outline.apps.length;
  const near = neighbourhoodOf(outline, outline.focus);
  const linesHeight =
    Math.ceil(count / linesPerRow(width)) * (DIRECTORY_LINE.height + DIRECTORY_LINE.gap) - DIRECTORY_LINE.gap;
  const sized = (size: CardSize, others: CardSize): Placed & { size: CardSize } => ({
    ...place(near, (name) => (name === outline.focus ? size : others)),
    size,
  });
  const smallest = sized('tight', 'line');
  // A wide pane takes the rest from the pools. A phone has none to spare.
  const below = width < PHONE_WIDTH ? smallest.height + DIRECTORY_GAP : 30;
  const isLines = count <= MOST_LINES && linesHeight + middleHeight('tight') + below <= room;
  const namespaces = new Set(outline.apps.map(({ name }) => name.slice(0, name.indexOf('/') + 1))).size;
  // A namespace's heading takes about as much room as eight tiles.
  const tileRows = Math.ceil(((count + 8 * namespaces) * (TILE.size + TILE.gap)) / (width - 24));
  const height = isLines ? linesHeight : Math.min(5, tileRows) * (TILE.size + 2 * TILE.gap) + 14;
  const top = height + DIRECTORY_GAP;
  const band =
    [sized('medium', 'medium'), sized('medium', 'line'), sized('tight', 'tight')].find(
      (each) => top + each.height + middleHeight(each.size) <= room,
    ) ?? smallest;
  for (const box of [...band.cards, ...band.routes.flatMap(({ lanes }) => lanes)]) box.y += top;
  const directory = { x: 0, y: 0, width, height, detail: isLines ? 'lines' : 'tiles' } as const;
  return { ...band, height: top + band.height, directory };
}

function placeApps(outline: Outline, width: number, height: number, rank: Rank): Apps {
  const place: Place = (graph, sizeOf) =>
    (width < PHONE_WIDTH ? placeInRows : placeInColumns)(graph, rank(graph), sizeOf, width);
  const room =
    height - Math.max(POOLS_HEIGHT[outline.hasManyPools && width >= PHONE_WIDTH ? 'many' : 'usual'], 0.33 * height);
  let smallest: Apps | undefined;
  for (const apps of wholeGraphs(outline, width, place)) {
    if (apps.width > width) continue;
    if (apps.height + middleHeight(apps.size) <= room) return apps;
    if (!smallest || apps.height < smallest.height) smallest = apps;
  }
  const listed = withDirectory(outline, width, room, place);
  // Seeing every call is worth a few rows, but not the sight of the pools.
  const spare = height - POOLS_HEIGHT.least - middleHeight('tight');
  const most = Math.max(listed.height, Math.min(spare, listed.height + 48));
  if (smallest && smallest.height <= most) return smallest;
  // A click on an app should not swap the graph that it is in for a list.
  const { focus, leader } = outline;
  const canSqueeze = smallest && smallest.height <= spare + POOLS_HEIGHT.least - POOLS_HEIGHT.squeezed;
  const wasWhole = (): boolean => placeApps({ ...outline, focus: leader }, width, height, rank).directory === null;
  return smallest && canSqueeze && focus !== leader && wasWhole() ? smallest : listed;
}

type Middle = Pick<Layout, 'pending' | 'ca' | 'nap'>;

/** Pending, the CA and NAP from left to right, which leaves room on the left for the wire that reads pods. */
function wideMiddle(width: number, y: number, height: number): Middle {
  const [cards, gaps] = [(width - PHONE_WIDTH) / 340, (width - 900) / 170];
  const gap = between(22, 64, gaps);
  const [pending, ca, nap] = [
    between(180, 232, cards),
    between(176, 212, cards),
    between(120, 184, (width - 760) / 310),
  ];
  const x = Math.min(340, width - pending - ca - nap - 2 * gap);
  return {
    pending: { x, y, width: pending, height },
    ca: { x: x + pending + gap, y, width: ca, height },
    nap: { x: x + pending + ca + 2 * gap, y, width: nap, height },
  };
}

const PHONE_NAP_HEIGHT = 28;

/** The loop winds back from right to left. */
function phoneMiddle(width: number, y: number, height: number, hasNap: boolean): Middle {
  const [pending, ca] = [Math.round(0.51 * width), Math.round(0.43 * width)];
  const x = width - pending;
  return {
    pending: { x, y, width: pending, height },
    ca: { x: 0, y, width: ca, height },
    nap: hasNap ? { x, y: y + height + 4, width: pending, height: PHONE_NAP_HEIGHT } : null,
  };
}

export function layOut(outline: Outline, width: number, height: number, rank: Rank): Layout {
  const phone = width < PHONE_WIDTH;
  const apps = placeApps(outline, width, height, rank);
  const [above, rowHeight, below] = MIDDLE[apps.size];
  const y = apps.height + above;
  const middle = phone ? phoneMiddle(width, y, rowHeight, outline.hasNap) : wideMiddle(width, y, rowHeight);
  const top = Math.max(y + rowHeight + below, middle.nap ? bottomOf(middle.nap) + 8 : 0);
  const { size, cards, routes, directory } = apps;
  return {
    phone,
    size,
    cards,
    routes,
    directory,
    appsBottom: apps.height,
    ...middle,
    pools: { x: 0, y: top, width, height: Math.max(phone ? POOLS_HEIGHT.usual : POOLS_HEIGHT.squeezed, height - top) },
    width: Math.max(width, apps.width),
  };
}
