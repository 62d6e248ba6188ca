import { FULL_NODE_WIDTH, SMALLEST_NODE_WITH_PODS, type Box, type Grid } from './layout';

export type Detail = 'pods' | 'tiles' | 'heat';

/** Narrower nodes are painted on a canvas, because more than about a hundred elements would drop frames. */
const SMALLEST_TILE = 50;
/** A pool of more nodes than this can fill the screen with tiles, so they must be larger. */
const MANY_NODES = 150;
const SMALLEST_TILE_OF_MANY = 100;

export function detailAt(grid: Grid, zoom: number): Detail {
  const onScreen = grid.cell.width * zoom;
  if (grid.rows * grid.columns > MANY_NODES && onScreen < SMALLEST_TILE_OF_MANY) return 'heat';
  if (onScreen >= SMALLEST_NODE_WITH_PODS * 0.85) return 'pods';
  return onScreen >= SMALLEST_TILE ? 'tiles' : 'heat';
}

/**
 * A small node at high zoom is drawn this many times larger and scaled down, so that its text keeps its screen size.
 * The factor changes in steps, so that zooming seldom re-renders.
 */
export function magnification(grid: Grid, zoom: number): number {
  return Math.max(1, Math.min(Math.floor(zoom * 4) / 4, FULL_NODE_WIDTH / grid.cell.width));
}

export function cellOf({ left, top, columns, gap, cell }: Grid, slot: number): Box {
  return {
    x: left + (slot % columns) * (cell.width + gap),
    y: top + Math.floor(slot / columns) * (cell.height + gap),
    ...cell,
  };
}

const columnAt = (grid: Grid, x: number): number => Math.floor((x - grid.left) / (grid.cell.width + grid.gap));
const rowAt = (grid: Grid, y: number): number => Math.floor((y - grid.top) / (grid.cell.height + grid.gap));

export function slotAt(grid: Grid, x: number, y: number): number {
  return rowAt(grid, y) * grid.columns + Math.min(grid.columns - 1, columnAt(grid, x));
}

export type CellRange = [firstColumn: number, lastColumn: number, firstRow: number, lastRow: number];

/** The cells that touch `area`, and `margin` more all round so that the keyboard can reach the next. */
export function cellsIn(grid: Grid, area: Box, margin = 1): CellRange {
  return [
    Math.max(0, columnAt(grid, area.x) - margin),
    Math.min(grid.columns - 1, columnAt(grid, area.x + area.width) + margin),
    Math.max(0, rowAt(grid, area.y) - margin),
    Math.min(grid.rows - 1, rowAt(grid, area.y + area.height) + margin),
  ];
}

export function slotsIn(columns: number, [firstColumn, lastColumn, firstRow, lastRow]: CellRange): number[] {
  const slots: number[] = [];
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) slots.push(row * columns + column);
  }
  return slots;
}

export function isInRange(grid: Grid, [firstColumn, lastColumn, firstRow, lastRow]: CellRange, slot: number): boolean {
  const column = slot % grid.columns;
  const row = Math.floor(slot / grid.columns);
  return column >= firstColumn && column <= lastColumn && row >= firstRow && row <= lastRow;
}
