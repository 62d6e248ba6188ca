import type { CoordinateExtent, Viewport } from '@xyflow/react';
import type { Size } from '../state/hooks/use-size';
import type { Box } from './layout/boxes';

/** React Flow keeps only the user's own moves within the extent. */
export function within(
  { x, y, zoom }: Viewport,
  [[left, top], [right, bottom]]: CoordinateExtent,
  pane: Size,
): Viewport {
  return {
    x: Math.min(-left * zoom, Math.max(pane.width - right * zoom, x)),
    y: Math.min(-top * zoom, Math.max(pane.height - bottom * zoom, y)),
    zoom,
  };
}

/**
 * The viewport at another zoom, with `anchor` in the middle. That is a box on the pane. Of one that grows too large
 * for the pane, the part nearest the middle stays in view.
 */
export function zoomedOn(before: Viewport, zoom: number, pane: Size, anchor?: Box): Viewport {
  const ratio = zoom / before.zoom;
  function along(offset: number, room: number, start = 0, length = room): number {
    const spare = Math.min(length, room / ratio) / 2;
    const pivot = Math.min(start + length - spare, Math.max(start + spare, room / 2));
    return Math.round(room / 2 - (pivot - offset) * ratio);
  }
  return {
    x: along(before.x, pane.width, anchor?.x, anchor?.width),
    y: along(before.y, pane.height, anchor?.y, anchor?.height),
    zoom,
  };
}
