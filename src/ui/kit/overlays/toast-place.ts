import { tagChange, type Change } from '../../../scenario/actions';
import { elementOf, type Target } from '../../state/targets';

/** What a change is about, the most exact first. */
export function targetsOfChange(change: Change): Target[] {
  const { kind, body } = tagChange(change);
  if (kind === 'load') return (['users', 'workload'] as const).map((each) => ({ kind: each, name: body.app }));
  if (kind === 'pool') return [{ kind: 'pool', name: body.name }];
  if (kind === 'app' || kind === 'patch') return [{ kind: 'workload', name: body.name }];
  const fields: Partial<Record<string, unknown>> = { ...body, workload: 'app' in body ? body.app : undefined };
  return (['pod', 'node', 'pool', 'zone', 'workload'] as const).flatMap((each) => {
    const name = fields[each];
    return typeof name === 'string' ? { kind: each, name } : [];
  });
}

/** The share of each target that the box hides, added up. */
function hiddenBy(box: DOMRect, targets: Target[]): number {
  return targets.reduce((sum, target) => {
    const under = elementOf(target)?.getBoundingClientRect();
    if (!under?.width || !under.height) return sum;
    const width = Math.min(box.right, under.right) - Math.max(box.left, under.left);
    const height = Math.min(box.bottom, under.bottom) - Math.max(box.top, under.top);
    return sum + (Math.max(0, width) * Math.max(0, height)) / (under.width * under.height);
  }, 0);
}

/** Without chips, the row at the bottom still has the graph's own buttons. */
const CORNER_BUTTONS_PX = 40;

/** In the order of preference. A phone's graph has no room to spare, so there the toast covers the chips instead. */
const PLACES = { wide: ['above-chips', 'top', 'bottom'], phone: ['bottom', 'above-chips', 'top'] };

/**
 * Moves the toast to the first place where it hides the least of what it is about, and then of the selection. It stays
 * while it is in use.
 */
export function placeToast(toast: HTMLElement, about: Target[], selected: Target | null, isPhone: boolean): void {
  if (toast.matches(':hover, :focus-within') && toast.dataset.place) return;
  const chips = document.querySelector('[data-chips]')?.getBoundingClientRect();
  const floor = toast.parentElement?.getBoundingClientRect().bottom ?? 0;
  toast.style.setProperty('--chips-top', `${chips ? floor - chips.top : CORNER_BUTTONS_PX}px`);
  const places = isPhone ? PLACES.phone : PLACES.wide;
  const costs = places.map((place) => {
    toast.dataset.place = place;
    const box = toast.getBoundingClientRect();
    return 10 * hiddenBy(box, about) + hiddenBy(box, selected ? [selected] : []);
  });
  toast.dataset.place = places[costs.indexOf(Math.min(...costs))];
}
