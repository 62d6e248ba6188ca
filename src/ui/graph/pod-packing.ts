import type { Size } from '../state/hooks/use-size';
import type { Box } from './layout';

const GAP = 2;
const NARROWEST = 5;

function flow(widths: number[], area: Size, rows: number): Box[] | null {
  const pitch = (area.height + GAP) / rows;
  let x = 0;
  let row = 0;
  const boxes = widths.map((wanted) => {
    const width = Math.min(area.width, wanted);
    if (x + width > area.width + 0.01) [x, row] = [0, row + 1];
    const box = { x, y: row * pitch, width, height: Math.max(1, pitch - GAP) };
    x += width + GAP;
    return box;
  });
  return row < rows ? boxes : null;
}

/**
 * Lays pods out in wrapped rows. `shares` are their CPU requests as fractions of the node, whose area represents its
 * CPU. If row ends waste space, pods are narrowed slightly, and then more rows are used.
 */
export function packPods(shares: number[], area: Size): Box[] {
  const perRow = Math.max(1, Math.floor((area.width + GAP) / (NARROWEST + GAP)));
  const needsOneRow = shares.some((share) => share > 0.5) || area.height < 20;
  for (let rows = Math.max(needsOneRow ? 1 : 2, Math.ceil(shares.length / perRow)); ; rows++) {
    for (const squeeze of [1, 0.9, 0.8, 0.7, 0.6, 0.5]) {
      const length = (area.width + GAP) * rows * squeeze;
      const widths = shares.map((share) => Math.max(NARROWEST, share * length - GAP));
      const boxes = flow(widths, area, rows);
      if (boxes) return boxes;
    }
  }
}
