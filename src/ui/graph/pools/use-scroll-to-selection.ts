import { useEffect, type RefObject } from 'react';
import { usePointed } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { elementOf } from '../../state/targets';
import { SLOW_PACE_MS } from '../pace';
import { PADDING, ZONE_HEADING_HEIGHT } from './layout';

/** `scrollIntoView` would also scroll React Flow's pane, which must only be panned. */
function scrollTo(block: HTMLElement, element: Element, headingWidth: number): void {
  const [outer, inner] = [block.getBoundingClientRect(), element.getBoundingClientRect()];
  const zoom = outer.width / block.offsetWidth;
  const shift = (start: number, end: number, margin: number, length: number): number =>
    Math.min(start / zoom - margin, Math.max(0, end / zoom + PADDING - length));
  const isRow = element.matches('[data-pool]');
  block.scrollBy(
    isRow ? 0 : shift(inner.left - outer.left, inner.right - outer.left, headingWidth, block.clientWidth),
    element.matches('[data-zone]')
      ? 0
      : shift(inner.top - outer.top, inner.bottom - outer.top, ZONE_HEADING_HEIGHT, block.clientHeight),
  );
}

/** Keeps in sight what is selected, focused or pointed at, when the rows or columns scroll. */
export function useScrollToSelection(ref: RefObject<HTMLElement | null>, headingWidth: number): void {
  const target = usePlayground((state) => state.target);
  const point = usePointed((state) => state.point);
  useEffect(() => {
    const block = ref.current;
    if (!block) return undefined;
    const show = (element: Element | null): void => {
      if (element && element !== block && block.contains(element)) scrollTo(block, element, headingWidth);
    };
    const follow = (): void => show(block.querySelector(':focus-visible'));
    // It may be drawn a moment later.
    const timer = setTimeout(
      () => show(block.querySelector('[data-pointed]') ?? (target && elementOf(target))),
      SLOW_PACE_MS,
    );
    block.addEventListener('focusin', follow);
    return () => {
      clearTimeout(timer);
      block.removeEventListener('focusin', follow);
    };
  }, [ref, headingWidth, target, point]);
}
