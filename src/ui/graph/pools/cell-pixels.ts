import type { NodeStatus } from '../../../engine/views/views';
import { SLOT_STATUSES, type NodeColumns, type Resource } from '../../../worker/node-columns';
import type { Size } from '../../state/hooks/use-size';
import { boxOf, type Grid, type ZoneBox } from './layout';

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
  upgrading: 'warning',
  notReady: 'danger',
};

/** Of the nodes where the selected app may not run, and of those where it does not. */
const BARRED_STRENGTH = 0.15;
const PALED_STRENGTH = 0.35;

/** Sets pixels one by one: a canvas call for each of thousands of nodes would take longer than a frame. */
class Brush {
  readonly image: ImageData;
  private readonly pixels: Uint32Array;
  private pixel = 0;

  constructor(width: number, height: number, spare: ImageData | null) {
    this.image = spare?.width === width && spare.height === height ? spare : new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer).fill(0);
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

interface Picture extends Size {
  grid: Grid;
  zones: ZoneBox[];
  resource: Resource;
  /** In the order of `INKS`. */
  colors: number[];
  /** Pixels for each of the graph's units; a whole number. */
  scale: number;
}

/**
 * A node in service is a block whose intensity shows its requests, filled from the left by its use. Other nodes are
 * hollow, a line, or struck through if lost. `spare` is painted over if it has the right size.
 */
export function paintNodes(nodes: NodeColumns, picture: Picture, spare: ImageData | null): ImageData {
  const { grid, zones, resource, colors, scale } = picture;
  const [width, height] = [grid.width * scale, grid.height * scale];
  const line = Math.max(1, Math.round(height / 12));
  const brush = new Brush(picture.width * scale, picture.height * scale, spare);
  const { requested, used } = nodes[resource];

  function paint(index: number, status: NodeStatus, x: number, y: number): void {
    const ink = STATUS_INKS[status];
    const color = colors[INKS.indexOf(ink)] ?? 0;
    const strength = nodes.barred[index]
      ? BARRED_STRENGTH
      : nodes.holdsApp?.[index] === 0 && ink === 'accent'
        ? PALED_STRENGTH
        : 1;
    if (ink === 'accent') {
      brush.dip(color, strength * (0.1 + (0.4 * (requested[index] ?? 0)) / 100));
      brush.fill(x, y, width, height);
      brush.dip(color, strength * 0.9);
      brush.fill(x, y, Math.round((width * (used[index] ?? 0)) / 100), height);
      return;
    }
    brush.dip(color, strength);
    if (ink === 'muted') brush.fill(x, y + height - line, width, line);
    else if (ink === 'danger') brush.fill(x, y + Math.floor(height / 3), width, Math.ceil(height / 3));
    else {
      brush.fill(x, y, width, height);
      brush.dip(color, strength * 0.2);
      brush.fill(x + line, y + line, width - 2 * line, height - 2 * line);
    }
  }

  for (const { zone, start, slots } of nodes.zones) {
    const box = zones.find((candidate) => candidate.zone === zone);
    for (let slot = 0; box && slot < Math.min(slots, box.slots); slot++) {
      const status = SLOT_STATUSES[nodes.statuses[start + slot] ?? 0];
      const { x, y } = boxOf(grid, box, slot);
      if (status) paint(start + slot, status, x * scale, y * scale);
    }
  }
  return brush.image;
}
