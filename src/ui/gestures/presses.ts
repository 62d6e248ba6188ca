import { carry, endGesture, useGesture, type Carried, type Point } from './gesture-store';

const DRAG_PIXELS = 8;
const LONG_PRESS_MS = 500;

type Press = Pick<PointerEvent, 'clientX' | 'clientY' | 'pointerId'>;

export const pointOf = ({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point => ({
  x: clientX,
  y: clientY,
});

const hasLeft = (from: Point, to: Point): boolean => Math.hypot(to.x - from.x, to.y - from.y) > DRAG_PIXELS;

/** The click that ends a drag is not a click on what lies under it. */
function swallowClick(): void {
  const heard = new AbortController();
  addEventListener('click', (event) => event.stopPropagation(), { capture: true, signal: heard.signal });
  setTimeout(() => heard.abort());
}

/** Turns the press into a drag once it has moved. Until then it may still be a click. */
export function watchDrag(press: Press, carried: Carried): void {
  const ended = new AbortController();
  let hasBegun = false;
  function follow(event: PointerEvent): void {
    if (event.pointerId !== press.pointerId) return;
    const point = pointOf(event);
    const isOver = event.type !== 'pointermove';
    if (isOver) ended.abort();
    if (isOver && hasBegun) swallowClick();
    // Escape has cancelled a drag that began and is no longer carried.
    if (hasBegun ? !useGesture.getState().carrying : isOver || !hasLeft(pointOf(press), point)) return;
    // A finger is captured by what it first touched, and a canvas must see it pass.
    if (!hasBegun && event.target instanceof Element) event.target.releasePointerCapture(event.pointerId);
    hasBegun = true;
    if (event.type === 'pointercancel') endGesture();
    else carry({ carried, by: 'drag', point, isDropped: isOver });
  }
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
    addEventListener(type, follow, { capture: true, signal: ended.signal });
}

/** Safari on iOS sends no `contextmenu` for a long press. */
export function watchLongPress(press: Press, onLongPress: () => void): void {
  const ended = new AbortController();
  const options = { capture: true, signal: ended.signal };
  const timer = setTimeout(() => {
    ended.abort();
    // Lifting the finger must not click on the menu that has opened under it.
    const lifted = new AbortController();
    const once = { capture: true, signal: lifted.signal };
    addEventListener('touchend', (event) => event.cancelable && event.preventDefault(), once);
    addEventListener('pointerdown', () => lifted.abort(), once);
    onLongPress();
  }, LONG_PRESS_MS);
  function cancel(): void {
    clearTimeout(timer);
    ended.abort();
  }
  addEventListener('pointermove', (event) => hasLeft(pointOf(press), pointOf(event)) && cancel(), options);
  for (const type of ['pointerup', 'pointercancel', 'pointerdown']) addEventListener(type, cancel, options);
}
