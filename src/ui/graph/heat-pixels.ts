import type { NodeStatus } from '../../engine/views/views';
import { SLOT_STATUSES, type NodeColumns } from '../../worker/node-columns';
import type { Grid } from './layout';

export const INKS = ['accent', 'warning', 'muted', 'danger'] as const;
type Ink = (typeof INKS)[number];

const STATUS_INKS: Record<NodeStatus, Ink> = {
  ready: 'accent',
  booting: 'warning',
  unneeded: 'muted',
  draining: 'warning',
  cordoned: 'muted',
  failed: 'danger',
  reclaimed: 'danger',
  notReady: 'danger',
};

const BARRED_STRENGTH = 0.2;

/** Sets pixels one by one: a canvas call for each of thousands of nodes would take longer than a frame. */
class Brush {
  readonly image: ImageData;
  private readonly pixels: Uint32Array;
  private pixel = 0;

  constructor(width: number, height: number) {
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /** `color` has red in its lowest byte, and no alpha. */
  dip(color: number, opacity: number): void {
    this.pixel = color | (Math.round(255 * opacity) << 24);
  }

  fill(x: number, y: number, width: number, height: number): void {
    const { pixels, pixel } = this;
    const stride = this.image.width;
    for (let row = y * stride + x, end = row + height * stride; row < end; row += stride) {
      for (let at = row; at < row + width; at++) pixels[at] = pixel;
    }
  }
}

/**
 * A node in service is a block whose intensity shows its requests, with its usage as a bar. Other nodes are hollow, a
 * line, or struck through if lost. `colors` follows the order of `INKS`.
 */
export function paintNodes(nodes: NodeColumns, grid: Grid, colors: number[], pixelsPerUnit: number): ImageData {
  const { cell, gap, columns, rows } = grid;
  const [width, height] = [Math.round(cell.width * pixelsPerUnit), cell.height * pixelsPerUnit];
  const [across, down] = [width + gap * pixelsPerUnit, height + gap * pixelsPerUnit];
  const line = Math.max(1, Math.round(height / 12));
  const brush = new Brush(columns * across, rows * down);
  nodes.statuses.forEach((code, slot) => {
    const status = SLOT_STATUSES[code];
    if (!status) return;
    const ink = STATUS_INKS[status];
    const color = colors[INKS.indexOf(ink)] ?? 0;
    const [x, y] = [(slot % columns) * across, Math.floor(slot / columns) * down];
    const strength = nodes.barred[slot] ? BARRED_STRENGTH : 1;
    if (ink === 'accent') {
      const usedHeight = Math.round((height * (nodes.cpuMilli.used[slot] ?? 0)) / 100);
      brush.dip(color, strength * (0.1 + (0.4 * (nodes.cpuMilli.requested[slot] ?? 0)) / 100));
      brush.fill(x, y, width, height - usedHeight);
      brush.dip(color, strength * 0.9);
      brush.fill(x, y + height - usedHeight, width, usedHeight);
      return;
    }
    brush.dip(color, strength);
    if (ink === 'muted') brush.fill(x, y + height - line, width, line);
    else if (ink === 'danger') brush.fill(x, y + Math.round(height / 3), width, Math.round(height / 3));
    else {
      brush.fill(x, y, width, height);
      brush.dip(color, strength * 0.2);
      brush.fill(x + line, y + line, width - 2 * line, height - 2 * line);
    }
  });
  return brush.image;
}
