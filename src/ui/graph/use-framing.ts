import { useReactFlow, type CoordinateExtent } from '@xyflow/react';
import { useCallback, useEffect, type RefObject } from 'react';
import { usePointed } from '../state/guide';
import { usePlayground } from '../state/store';
import { elementOf } from '../state/targets';
import { SLOW_PACE_MS } from './pace';

const PADDING = 8;

/** How far to move a span so that it lies between the pane's edges. Its start wins if it is too long. */
const shiftInto = (start: number, end: number, paneStart: number, paneEnd: number): number =>
  Math.max(paneStart + PADDING - start, Math.min(0, paneEnd - PADDING - end));

/** Within the pools or the list of apps. `scrollIntoView` would also scroll the pane, behind React Flow's back. */
function scrollTo(element: Element): void {
  const scroller = element.parentElement?.closest('.nowheel');
  if (!scroller) return;
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const scale = outer.width / Math.max(1, scroller.clientWidth);
  const left = inner.width < outer.width ? shiftInto(inner.left, inner.right, outer.left, outer.right) : 0;
  scroller.scrollBy(-left / scale, -shiftInto(inner.top, inner.bottom, outer.top, outer.bottom) / scale);
}

/** Pans to what is selected or what a lesson points at. Returns a function that pans to any element. */
export function useFraming(
  pane: RefObject<HTMLElement | null>,
  extent: CoordinateExtent,
): (element?: Element | null) => void {
  const flow = useReactFlow();
  const frame = useCallback(
    (element?: Element | null) => {
      if (!pane.current) return;
      const { clientWidth, clientHeight } = pane.current;
      const outer = pane.current.getBoundingClientRect();
      const own = element && pane.current.contains(element) ? element : null;
      // While presenting, the page itself is enlarged.
      const scale = outer.width / Math.max(1, clientWidth);
      if (own) scrollTo(own);
      const inner = own?.getBoundingClientRect();
      const { x, y, zoom } = flow.getViewport();
      const [[left, top], [right, bottom]] = extent;
      const dx = inner ? shiftInto(inner.left, inner.right, outer.left, outer.right) / scale : 0;
      const dy = inner ? shiftInto(inner.top, inner.bottom, outer.top, outer.bottom) / scale : 0;
      const next = {
        x: Math.min(-left * zoom, Math.max(clientWidth - right * zoom, Math.round(x + dx))),
        y: Math.min(-top * zoom, Math.max(clientHeight - bottom * zoom, Math.round(y + dy))),
      };
      if (next.x !== x || next.y !== y) void flow.setViewport({ ...next, zoom });
    },
    [flow, pane, extent],
  );
  const target = usePlayground((state) => state.target);
  const point = usePointed((state) => state.point);
  useEffect(() => {
    const look = (): void =>
      frame((point && pane.current?.querySelector('[data-pointed]')) ?? (target && elementOf(target)));
    look();
    // It may be drawn a moment later.
    const timer = setTimeout(look, SLOW_PACE_MS);
    return () => clearTimeout(timer);
  }, [frame, pane, target, point]);
  return frame;
}
