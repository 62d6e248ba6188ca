import { useReactFlow, type CoordinateExtent } from '@xyflow/react';
import { useCallback, useEffect, useRef, type RefObject } from 'react';
import { usePointed } from '../state/guide';
import { usePlayground } from '../state/store';
import { elementOf, subjectOf, type Target } from '../state/targets';
import { SLOW_PACE_MS } from './pace';
import { useDrawing } from './pools/drawing';
import { within } from './viewport';

const PADDING = 8;

/** How far to move a span so that it lies between the pane's edges. Its start wins if it is too long. */
const shiftInto = (start: number, end: number, paneStart: number, paneEnd: number): number =>
  Math.max(paneStart + PADDING - start, Math.min(0, paneEnd - PADDING - end));

/** Within the pools or the list of apps. `scrollIntoView` would also scroll the pane, behind React Flow's back. */
function scrollTo(element: Element): void {
  const scroller = element.parentElement?.closest('.nowheel, [data-scroller]');
  if (!scroller) return;
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const scale = outer.width / Math.max(1, scroller.clientWidth);
  const left = inner.width < outer.width ? shiftInto(inner.left, inner.right, outer.left, outer.right) : 0;
  scroller.scrollBy(-left / scale, -shiftInto(inner.top, inner.bottom, outer.top, outer.bottom) / scale);
}

/** What draws a target. An app that has a card may also have a place in the list of all apps, which comes first. */
export function elementsOf(target: Target): Element[] {
  const isApp = target.kind !== 'users' && target.kind !== 'call' && subjectOf(target).kind === 'workload';
  const place = isApp ? document.querySelector(`[data-place="${CSS.escape(target.name)}"]`) : null;
  return [place, elementOf(target)].filter((element) => element !== null);
}

/** The index of the element whose middle is nearest the pane's. */
function nearest(elements: Element[], pane: Element | null): number {
  const middleOf = (element: Element | null): [x: number, y: number] => {
    const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    return [x + width / 2, y + height / 2];
  };
  const [paneX, paneY] = middleOf(pane);
  const distances = elements.map(middleOf).map(([x, y]) => Math.hypot(x - paneX, y - paneY));
  return distances.indexOf(Math.min(...distances));
}

interface Framing {
  /** Pans to any element. */
  frame: (element?: Element | null) => void;
  /** React Flow's `onMove`. Its event is null unless the user moved the graph. */
  onMove: (event: unknown) => void;
}

/** Pans to what is selected or what a lesson points at, and follows it until the user pans away. */
export function useFraming(pane: RefObject<HTMLElement | null>, extent: CoordinateExtent): Framing {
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
      const dx = inner ? shiftInto(inner.left, inner.right, outer.left, outer.right) / scale : 0;
      const dy = inner ? shiftInto(inner.top, inner.bottom, outer.top, outer.bottom) / scale : 0;
      const wanted = { x: Math.round(x + dx), y: Math.round(y + dy), zoom };
      const next = within(wanted, extent, { width: clientWidth, height: clientHeight });
      if (next.x !== x || next.y !== y) void flow.setViewport(next);
    },
    [flow, pane, extent],
  );
  const target = usePlayground((state) => state.target);
  const point = usePointed((state) => state.point);
  const isPanned = useRef(false);
  const onMove = useCallback((event: unknown) => void (isPanned.current = Boolean(event)), []);
  useEffect(() => {
    isPanned.current = false;
  }, [target, point]);
  useEffect(() => {
    const isZoomed = (): boolean => flow.getViewport().zoom > 1;
    function look(): void {
      const selected = target ? elementsOf(target) : [];
      const pointed = point && pane.current?.querySelector('[data-pointed]');
      frame(isPanned.current ? null : (pointed ?? selected.at(isZoomed() ? nearest(selected, pane.current) : -1)));
    }
    look();
    // It may be drawn a moment later.
    const timer = setTimeout(look, SLOW_PACE_MS);
    // As nodes come and go, the pools are laid out again, which moves a node far at a high zoom.
    const unsubscribe = useDrawing.subscribe(() => isZoomed() && look());
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [flow, frame, pane, target, point]);
  return { frame, onMove };
}
