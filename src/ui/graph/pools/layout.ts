import { partition, sum, zip } from 'es-toolkit';
import type { Size } from '../../state/hooks/use-size';

// Where the pools' rows, the zones and the nodes go, in the graph's units.

export type Detail = 'bars' | 'tiles' | 'cells';

export interface Box extends Size {
  x: number;
  y: number;
}

export interface PoolOutline {
  name: string;
  /** The lines that its heading would like, the name included. */
  lines: number;
  /** For each zone of the outline, the slots in use. Null where the pool does not reach. */
  slots: (number | null)[];
  /** Consecutive pools of one group are drawn under one heading. It is the name of their ComputeClass. */
  group?: string;
}

export interface Outline {
  zones: string[];
  pools: PoolOutline[];
  nodes: number;
}

export interface Room {
  width: number;
  maxHeight: number;
  phone: boolean;
}

/** The size and spacing of the nodes, which are the same in every pool. */
export interface Grid extends Size {
  detail: Detail;
  columns: number;
  gap: number;
}

/** One zone of one pool, relative to the pool's row. */
export interface ZoneBox extends Box {
  zone: string;
  slots: number;
}

export interface Row {
  name: string;
  height: number;
  /** Set on the first row of a group. */
  group?: string;
  zones: ZoneBox[];
}

export interface Layout {
  grid: Grid;
  rows: Row[];
  /** More than the room's if the columns scroll. */
  width: number;
  height: number;
  /** Of the pools' headings, or on a phone of the zones' names. */
  headingWidth: number;
  columnWidth: number;
}

export const ZONE_HEADING_HEIGHT = 24;
export const GROUP_HEADING_HEIGHT = 30;
export const ROW_GAP = 6;
export const LINE_HEIGHT = 16;
export const PADDING = 8;
const PHONE_HEADING_HEIGHT = 32;
/** On a canvas, a line above each zone's cells counts them. */
export const COUNT_HEIGHT = 16;

const MOST_BARS = 30;
const MOST_TILES = 100;
const ZONES_IN_SIGHT = 3;
/** Cells need no width for text. */
const ZONES_IN_SIGHT_OF_CELLS = 6;
const WIDEST_BAR = 340;
const NARROWEST_BAR = 108;
const ROOMY_HEIGHT = 24;
const SCROLLBAR = 10;

/** From this width a bar has room for the word "node". */
export const WIDE_BAR = 160;

export const labelWidthOf = (barWidth: number): number => (barWidth >= WIDE_BAR ? 56 : 26);

export function boxOf({ columns, gap, width, height }: Grid, zone: Box, slot: number): Box {
  const [column, row] = [slot % columns, Math.floor(slot / columns)];
  return { x: zone.x + column * (width + gap), y: zone.y + row * (height + gap), width, height };
}

/** The slots of a zone that touch `area`. */
export function slotsIn({ columns, gap, width, height }: Grid, zone: ZoneBox, area: Box): number[] {
  const span = (from: number, length: number, pitch: number, count: number): [number, number] => [
    Math.max(0, Math.floor(from / pitch)),
    Math.min(count - 1, Math.floor((from + length) / pitch)),
  ];
  const [left, right] = span(area.x - zone.x, area.width, width + gap, columns);
  const [top, bottom] = span(area.y - zone.y, area.height, height + gap, Math.ceil(zone.slots / columns));
  const slots: number[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) slots.push(row * columns + column);
  }
  return slots.filter((slot) => slot < zone.slots);
}

/** From the roomiest to the tightest. */
function gridsFor(nodes: number, width: number): Grid[] {
  const across = (detail: Detail, columns: number, height: number, gap: number): Grid => ({
    detail,
    columns,
    gap,
    height,
    width: Math.floor((width + gap) / columns) - gap,
  });
  const fitting = (cell: number, gap: number): number => Math.max(1, Math.floor((width + gap) / (cell + gap)));
  const fewest = Math.ceil(width / WIDEST_BAR);
  const most = Math.max(fewest, fitting(NARROWEST_BAR, 4));
  const counts = Array.from({ length: most - fewest + 1 }, (_, more) => fewest + more);
  const bars = [
    ...[36, 30].map((height) => across('bars', fewest, height, 6)),
    ...counts.flatMap((columns) => [30, 24, 20].map((height) => across('bars', columns, height, 4))),
    across('bars', most, 16, 2),
  ];
  const tiles = [
    [72, 24],
    [56, 20],
    [44, 16],
    [36, 12],
    [26, 10],
  ].map(([cell = 0, height = 0]) => across('tiles', fitting(cell, 3), height, 3));
  const cells = [24, 20, 16, 13, 11, 9, 7, 6, 5, 4, 3, 2].map((cell): Grid => {
    const gap = cell > 12 ? 2 : 1;
    return { detail: 'cells', columns: fitting(cell, gap), gap, width: cell, height: Math.ceil(cell / 2) };
  });
  if (nodes <= MOST_BARS) return [...bars, ...tiles];
  return nodes <= MOST_TILES ? [...tiles, ...cells] : cells;
}

const heightOf = ({ columns, height, gap }: Grid, slots: number): number =>
  Math.max(1, Math.ceil(slots / columns)) * (height + gap) - gap;

/** `mostLines` limits the pools' headings. */
function place({ zones, pools }: Outline, phone: boolean, frame: Frame, grid: Grid, mostLines: number): Layout {
  const { headingWidth, columnWidth } = frame;
  const above = grid.detail === 'cells' ? COUNT_HEIGHT : 0;
  const padding = grid.height >= 30 && mostLines > 2 ? PADDING : PADDING / 2 + 1;
  const rows = pools.map(({ name, lines, slots, group }, index): Row => {
    let bottom = phone ? PHONE_HEADING_HEIGHT + (lines > 2 ? LINE_HEIGHT : 0) - grid.gap : 0;
    const boxes = zones.flatMap((zone, column): ZoneBox[] => {
      const count = slots[column] ?? null;
      if (count === null) return [];
      const x = headingWidth + (phone ? 0 : column * columnWidth + PADDING);
      const y = above + (phone ? bottom + grid.gap : padding);
      const height = heightOf(grid, count);
      bottom = Math.max(bottom, y + (phone ? Math.max(height, LINE_HEIGHT - above) : height));
      return [{ zone, slots: count, x, y, width: columnWidth - 2 * PADDING, height }];
    });
    const heading = phone ? 0 : Math.min(lines, mostLines) * LINE_HEIGHT + 2 * padding;
    const opensGroup = group !== pools[index - 1]?.group;
    return { name, height: Math.max(heading, bottom + padding), zones: boxes, ...(opensGroup && { group }) };
  });
  const heights = rows.map(({ height, group }) => height + ROW_GAP + (group === undefined ? 0 : GROUP_HEADING_HEIGHT));
  return { ...frame, grid, rows, height: sum(heights) - ROW_GAP + (phone ? 0 : ZONE_HEADING_HEIGHT) };
}

type Frame = Pick<Layout, 'width' | 'headingWidth' | 'columnWidth'>;

/** With one zone there is width to spare, so a heading of one line takes more of it. */
function frameOf(outline: Outline, width: number, phone: boolean, lines: number): Frame {
  const zones = Math.max(1, outline.zones.length);
  if (phone) return { width, headingWidth: 62, columnWidth: width - 62 + PADDING };
  const share = zones === 1 && lines === 1 ? 0.42 : 0.18;
  const headingWidth = Math.round(Math.min(1024, Math.max(730, width)) * share);
  const inSight = outline.nodes > MOST_TILES ? ZONES_IN_SIGHT_OF_CELLS : ZONES_IN_SIGHT;
  // A part of the next column shows that there are more.
  const columnWidth = Math.floor((width - headingWidth) / (zones > inSight ? inSight + 0.2 : zones));
  return { width: Math.max(width, headingWidth + zones * columnWidth), headingWidth, columnWidth };
}

/** The roomiest layout that fits. If none does, the rows scroll. */
export function layOut(outline: Outline, { width, maxHeight, phone }: Room): Layout {
  /** A layout for each grid, first in the detail that the number of nodes allows and then in less. */
  function layouts(lines: number, outerWidth = width): [Layout[], Layout[]] {
    const frame = frameOf(outline, outerWidth, phone, lines);
    const grids = gridsFor(outline.nodes, frame.columnWidth - 2 * PADDING);
    const all = grids.map((grid) => place(outline, phone, frame, grid, lines));
    return partition(all, ({ grid }) => grid.detail === grids[0]?.detail);
  }
  const [[four], [three], [two, coarseTwo], [one, coarseOne]] = [layouts(4), layouts(3), layouts(2), layouts(1)];
  const isRoomy = ({ grid }: Layout): boolean => grid.height >= ROOMY_HEIGHT && grid.columns === four[0]?.grid.columns;
  // The nodes get thinner before the headings lose their words, but not much.
  const tries = [
    ...[...four, ...three].filter(isRoomy),
    ...zip(four, three, two).flat(),
    ...one,
    ...coarseTwo,
    ...coarseOne,
  ];
  const fitting = tries.find((layout) => layout.height + (layout.width > width ? SCROLLBAR : 0) <= maxHeight);
  if (fitting) return fitting;
  const [scrolling] = layouts(2, phone ? width : width - SCROLLBAR);
  return scrolling.find(({ grid }) => grid.height <= (grid.detail === 'cells' ? 3 : ROOMY_HEIGHT)) as Layout;
}

/** How the nodes are drawn at a zoom. */
export interface Lens {
  detail: Detail;
  /** A node is drawn this many times larger and scaled down, so that its text keeps its size on screen. */
  magnified: number;
}

/** Below these areas on screen, more of a large cluster's nodes would be in sight than can be drawn in a frame. */
const CELL_AS_TILE = 96 * 48;
const CELL_AS_BAR = 166 * 83;

export function lensAt({ detail, width, height }: Grid, zoom: number): Lens {
  if (detail === 'bars') return { detail, magnified: 1 };
  // In steps, so that zooming seldom renders.
  const magnified = Math.max(1, Math.floor(zoom * 2) / 2);
  const onScreen = width * magnified;
  if (detail === 'tiles') {
    return { detail: onScreen >= NARROWEST_BAR && height * magnified >= LINE_HEIGHT ? 'bars' : 'tiles', magnified };
  }
  const area = onScreen * height * magnified;
  return { detail: area >= CELL_AS_BAR ? 'bars' : area >= CELL_AS_TILE ? 'tiles' : 'cells', magnified };
}
