import { usePlayground } from '../../state/store';
import { elementOf } from '../../state/targets';
import { isAbrupt } from '../../state/view-selectors';

const TRAVEL: KeyframeAnimationOptions = { duration: 300, easing: 'ease-in-out' };
/** More pods than this at once fade in instead. */
const MOST_TRAVELLERS = 20;
const MOST_REMEMBERED = 200;

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

interface Arrival {
  element: HTMLElement;
  name: string;
  app: string;
  status: string;
}

const arrivals: Arrival[] = [];
/** Pods that were drawn as Pending, and so set out from there. */
const waited = new Set<string>();

/** A pod's own element is clipped by its node, so a copy travels above the page. */
function fly(element: HTMLElement, color: string, stops: DOMRect[], end: DOMRect): void {
  const copy = document.body.appendChild(document.createElement('div'));
  copy.className = 'travelling-pod';
  Object.assign(copy.style, { color, width: `${end.width}px`, height: `${end.height}px` });
  const path = [...stops, end].map(({ x, y, width, height }) => ({
    translate: `${x + (width - end.width) / 2}px ${y + (height - end.height) / 2}px`,
  }));
  const flight = copy.animate(path, TRAVEL);
  flight.onfinish = flight.oncancel = () => copy.remove();
  element.animate({ opacity: [0, 0] }, TRAVEL);
}

function stopsOf({ name, app, status }: Arrival): DOMRect[] {
  const source =
    elementOf({ kind: 'hpa', name: app }) ??
    elementOf({ kind: 'mpa', name: app }) ??
    elementOf({ kind: 'workload', name: app });
  const pending = elementOf({ kind: 'pending', name: '' });
  const stops = status === 'pending' ? [source] : waited.delete(name) ? [pending] : [source, pending];
  return stops.flatMap((stop) => stop?.getBoundingClientRect() ?? []);
}

function moveArrivals(): void {
  const batch = arrivals.splice(0).filter(({ element }) => element.isConnected);
  const inFlight = document.getElementsByClassName('travelling-pod').length;
  if (batch.length + inFlight > MOST_TRAVELLERS) {
    for (const { element } of batch) element.animate({ opacity: 0, offset: 0 }, TRAVEL);
    return;
  }
  // Everything is measured before anything is added, so that the page is laid out once.
  const trips = batch.map((arrival) => {
    const { element } = arrival;
    return { element, color: element.style.color, stops: stopsOf(arrival), end: element.getBoundingClientRect() };
  });
  for (const { element, color, stops, end } of trips) if (stops.length > 0) fly(element, color, stops, end);
}

/** Moves a pod that has just been drawn to its place: from its app's gauge, by way of Pending. */
export function arrive(element: HTMLElement | null): void {
  if (!element) return;
  const { pod: name = '', app = '', status = '' } = element.dataset;
  const state = usePlayground.getState();
  if (waited.size > MOST_REMEMBERED) waited.clear();
  const wasWaiting = waited.has(name);
  if (status === 'pending') waited.add(name);
  const isNew = status === 'starting' || (status === 'pending' && !wasWaiting);
  if (!isNew || !state.playing || isAbrupt(state) || reducedMotion.matches) return;
  if (arrivals.push({ element, name, app, status }) === 1) requestAnimationFrame(moveArrivals);
}
