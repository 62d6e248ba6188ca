import { usePlayground } from '../../state/store';
import { scaledAround, zoomRangeOf, type Range } from '../axes';
import { zoomTo } from '../time-range';
import { momentAt } from '../timeline/markers';

/** By pointer, on any of the charts: the moment that a finger first touched, and its place now as a share of the axis. */
const fingers = new Map<number, { moment: number; share: number }>();

/** Fingers that are closer than this share of the axis give no usable scale. */
const LEAST_SPREAD = 0.03;
const WHEEL_PIXELS_PER_DOUBLING = 120;

/** Whether this finger makes it a pinch. */
export function putFingerDown(id: number, moment: number, share: number): boolean {
  return fingers.set(id, { moment, share }).size > 1;
}

export const liftFinger = (id: number): void => void fingers.delete(id);

/** Keeps the touched moments under the fingers. False if there is no pinch. */
export function moveFinger(id: number, share: number): boolean {
  const finger = fingers.get(id);
  if (finger) finger.share = share;
  const [one, other] = fingers.values();
  if (!one || !other) return false;
  const length = (other.moment - one.moment) / (other.share - one.share);
  if (length > 0 && Math.abs(other.share - one.share) > LEAST_SPREAD) {
    const from = Math.max(0, one.moment - one.share * length);
    zoomTo(zoomRangeOf(from, from + length));
  }
  return true;
}

/** A pinch on a touchpad arrives as the wheel with Ctrl. React's wheel listeners cannot cancel the page's zoom. */
export function listenForWheel(element: HTMLElement, range: Range): () => void {
  const heard = new AbortController();
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const shown = usePlayground.getState().zoomRange ?? range;
    const factor = 2 ** (event.deltaY / WHEEL_PIXELS_PER_DOUBLING);
    zoomTo(scaledAround(momentAt(element, event.clientX, shown), shown, factor));
  };
  element.addEventListener('wheel', onWheel, { passive: false, signal: heard.signal });
  return () => heard.abort();
}
