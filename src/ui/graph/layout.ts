import type { Size } from '../state/hooks/use-size';

export interface Box extends Size {
  x: number;
  y: number;
}

interface PoolOutline {
  name: string;
  /** One more than the highest slot in use. */
  slots: number;
  /** How many nodes its autoscaler allows. */
  limit: number;
  /** Taints, labels and the like take a second line in the header. */
  tagged: boolean;
}

/** All that the layout depends on, which changes far less often than the view. */
export interface Outline {
  apps: string[];
  /** The most key figures that any workload shows. */
  figures: number;
  pools: PoolOutline[];
}

/** The choices that make a cluster fit its panel. They are held while the user pans and zooms. */
export interface Fit {
  zoom: number;
  cardHeight: number;
  cardColumns: number;
  /** The width that nodes aim for; they stretch to fill a row. */
  nodeWidth: number;
}

/** Where a pool's nodes go, relative to the pool. */
export interface Grid {
  left: number;
  top: number;
  columns: number;
  rows: number;
  gap: number;
  cell: Size;
}

export interface Layout {
  fit: Fit;
  /** On a narrow screen the pools lie below the workloads, not beside them. */
  stacked: boolean;
  workloads: { app: string; box: Box }[];
  pending: Box;
  /** A pool's first `places` slots are drawn even when free. */
  pools: { name: string; box: Box; grid: Grid; places: number }[];
  height: number;
}

export const FULL_NODE_WIDTH = 160;
export const SMALLEST_NODE_WITH_PODS = 104;
export const CARD_HEIGHTS = { short: 52, line: 30 };

const NODE_WIDTHS = [FULL_NODE_WIDTH, 126, SMALLEST_NODE_WITH_PODS, 84, 68, 52, 36, 28, 20, 16, 13, 11, 9, 7, 5, 3];
const LARGE_NODE_WIDTH = 230;
/** Narrower nodes use whole pixels, or the heat map would show false stripes. */
const WIDEST_UNSTRETCHED_NODE = 13;
const TALLEST_NODE = 124;
const NODE_ASPECT = 0.63;
const CARD_WIDTH = 184;
const PENDING_HEIGHT = 92;
const EDGE_ROOM = 56;
const POOL_PADDING = 12;
const POOL_GAP = 14;
const NARROW_PANEL = 520;
const COMFORTABLE_PANEL: Size = { width: 860, height: 500 };

const cardGap = (cardHeight: number): number => (cardHeight > CARD_HEIGHTS.short ? 16 : 8);

function placeCards(apps: string[], fit: Fit, width: number, stacked: boolean): Pick<Layout, 'workloads' | 'pending'> {
  const { cardColumns: columns, cardHeight: height } = fit;
  const gap = stacked ? 8 : cardGap(height);
  const cardWidth = stacked ? (width - gap * (columns - 1)) / columns : CARD_WIDTH;
  const boxAt = (index: number): Box => ({
    x: (index % columns) * (cardWidth + gap),
    y: Math.floor(index / columns) * (height + gap),
    width: cardWidth,
    height,
  });
  const workloads = apps.map((app, index) => ({ app, box: boxAt(index) }));
  if (stacked) return { workloads, pending: boxAt(apps.length) };
  const below = boxAt(Math.ceil(apps.length / columns) * columns);
  return {
    workloads,
    pending: { ...below, y: below.y + gap, height: height > CARD_HEIGHTS.short ? PENDING_HEIGHT : CARD_HEIGHTS.short },
  };
}

function gridFor(pool: PoolOutline, poolWidth: number, nodeWidth: number): Grid {
  const gap = Math.min(9, Math.max(1, Math.round(nodeWidth / 16)));
  const room = poolWidth - 2 * POOL_PADDING + gap;
  const columns = Math.max(1, Math.floor(room / (nodeWidth + gap)));
  return {
    left: POOL_PADDING,
    top: pool.tagged ? 60 : 38,
    columns,
    rows: Math.ceil(pool.slots / columns),
    gap,
    cell: {
      width: nodeWidth > WIDEST_UNSTRETCHED_NODE ? room / columns - gap : nodeWidth,
      height: Math.min(TALLEST_NODE, Math.max(3, Math.round(nodeWidth * NODE_ASPECT))),
    },
  };
}

function placePools(pools: PoolOutline[], area: Omit<Box, 'height'>, nodeWidth: number): Layout['pools'] {
  let y = area.y;
  return pools.map((pool) => {
    const grid = gridFor(pool, area.width, nodeWidth);
    const body = pool.slots === 0 ? 18 : grid.rows * (grid.cell.height + grid.gap) - grid.gap;
    const box = { ...area, y, height: grid.top + body + POOL_PADDING };
    y += box.height + POOL_GAP;
    return {
      name: pool.name,
      box,
      grid,
      places:
        nodeWidth >= SMALLEST_NODE_WITH_PODS ? Math.min(Math.max(pool.limit, pool.slots), grid.rows * grid.columns) : 0,
    };
  });
}

const bottomOf = (box: Box): number => box.y + box.height;

function layOut(outline: Outline, panel: Size, fit: Fit): Layout {
  const width = panel.width / fit.zoom;
  const stacked = panel.width < NARROW_PANEL;
  const cards = placeCards(outline.apps, fit, width, stacked);
  const x = stacked ? 0 : fit.cardColumns * (CARD_WIDTH + cardGap(fit.cardHeight)) + EDGE_ROOM - 8;
  const y = stacked ? bottomOf(cards.pending) + 24 : 0;
  const pools = placePools(outline.pools, { x, y, width: width - x }, fit.nodeWidth);
  const height = Math.max(bottomOf(cards.pending), ...pools.map(({ box }) => bottomOf(box)));
  return { fit, stacked, ...cards, pools, height };
}

/**
 * If there is space, pools show their empty slots, so they need not grow later. A cluster that will stay small gets
 * larger nodes.
 */
export function layOutWithRoom(outline: Outline, panel: Size, fit: Fit): Layout {
  const pools = outline.pools.map((pool) => ({ ...pool, slots: Math.max(pool.slots, pool.limit) }));
  const nodeWidths = fit.nodeWidth >= FULL_NODE_WIDTH ? [LARGE_NODE_WIDTH, FULL_NODE_WIDTH] : [];
  const roomy = nodeWidths.map((nodeWidth) => layOut({ ...outline, pools }, panel, { ...fit, nodeWidth }));
  return roomy.find(({ height }) => height * fit.zoom <= panel.height) ?? layOut(outline, panel, fit);
}

/** The tallest workload cards that fit at this zoom, if any. */
function fitCards({ apps, figures }: Outline, panel: Size, zoom: number): Fit | undefined {
  const width = panel.width / zoom;
  const stacked = panel.width < NARROW_PANEL;
  const mostColumns = Math.max(1, Math.floor((stacked ? width : width * 0.45) / (CARD_WIDTH - 20)));
  const room = (panel.height / zoom) * (stacked ? 0.42 : 0.97);
  for (let cardColumns = stacked ? mostColumns : 1; cardColumns <= mostColumns; cardColumns++) {
    const fit = [60 + 16 * figures, CARD_HEIGHTS.short, CARD_HEIGHTS.line]
      .map((cardHeight) => ({ zoom, cardHeight, cardColumns, nodeWidth: FULL_NODE_WIDTH }))
      .find((candidate) => bottomOf(placeCards(apps, candidate, width, stacked).pending) <= room);
    if (fit) return fit;
  }
  return undefined;
}

export const fits = (outline: Outline, panel: Size, fit: Fit): boolean =>
  layOut(outline, panel, fit).height * fit.zoom <= panel.height;

/** Keeps text readable as long as possible: nodes shrink first, and only then the whole graph. */
export function chooseFit(outline: Outline, panel: Size): Fit {
  const roominess = Math.min(panel.width / COMFORTABLE_PANEL.width, panel.height / COMFORTABLE_PANEL.height);
  const largest = Math.min(1.3, Math.max(1, roominess));
  const attempts = [
    { zooms: [largest, 1, 0.9], smallestNode: SMALLEST_NODE_WITH_PODS },
    { zooms: [1, 0.9, 0.8], smallestNode: outline.pools.length > 2 ? 52 : 0 },
    { zooms: [1, 0.85, 0.7, 0.55, 0.4, 0.3, 0.2, 0.1], smallestNode: 0 },
  ];
  for (const { zooms, smallestNode } of attempts) {
    for (const zoom of zooms) {
      const cards = fitCards(outline, panel, zoom);
      if (!cards) continue;
      const fit = NODE_WIDTHS.filter((nodeWidth) => nodeWidth >= smallestNode)
        .map((nodeWidth) => ({ ...cards, nodeWidth }))
        .find((candidate) => fits(outline, panel, candidate));
      if (fit) return fit;
    }
  }
  return { zoom: 0.1, cardHeight: CARD_HEIGHTS.line, cardColumns: 12, nodeWidth: 3 };
}
