import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useEffect, useEffectEvent, useLayoutEffect, useReducer, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { clamp } from '../../kube/math';
import { Button } from '../kit/Button';
import { showToast } from '../kit/overlays/toasts';
import { usePlayground } from '../state/store';
import { isSameTarget, type Target } from '../state/targets';
import { aimAt, everyAim, type Aim } from './aim';
import { endGesture, useGesture, type Carrying, type Point } from './gesture-store';
import { pointOf } from './presses';
import type { Context } from './table/entry';
import { titleOf } from './table/title';
import { choose, useEffects, useTableContext } from './use-table';

const GAP = 16;
/** After a tap, the hint keeps clear of the prompt and its Cancel button. */
const BELOW_PROMPT = 96;
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Above the point, where a finger does not hide it, or below it at the top of the window. */
function Hint({ at, top, children }: { at: Point; top: number; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { offsetWidth, offsetHeight, style } = box.current;
    const above = at.y - offsetHeight - GAP;
    style.translate = `${clamp(at.x + GAP / 2, 8, innerWidth - offsetWidth - 8)}px ${above < top ? at.y + 2 * GAP : above}px`;
  });
  return createPortal(
    <div
      ref={box}
      aria-hidden
      data-drop-hint
      className="pointer-events-none fixed top-0 left-0 z-50 w-max max-w-72 rounded-xl border bg-surface px-3 py-1.5 wrap-anywhere shadow-pop"
    >
      {children}
    </div>,
    document.body,
  );
}

/** Sets an attribute on elements that React draws elsewhere, until the next render. */
function useMarks(attribute: string, marks: () => [Element, string][]): void {
  useLayoutEffect(() => {
    const marked = marks();
    for (const [element, value] of marked) element.setAttribute(attribute, value);
    return () => marked.forEach(([element]) => element.removeAttribute(attribute));
  });
}

/** Lights up the targets. It is apart from the pointer's state, so that a move does not look at them all again. */
function LitTargets({ context }: { context: Context }): ReactNode {
  const carried = useGesture(({ carrying }) => carrying?.carried);
  const by = useGesture(({ carrying }) => carrying?.by);
  useMarks('data-drop', () =>
    (carried ? everyAim(carried, context) : []).map(({ element, entry }) => [
      element,
      entry.refusal ? 'refused' : 'valid',
    ]),
  );
  useMarks('data-carrying', () => [[document.body, by ?? '']]);
  return null;
}

function firstAim({ carried, by }: Carrying, context: Context): Element | null {
  if (by !== 'keyboard') return null;
  const aims = everyAim(carried, context);
  const selected = aims.find(({ target }) => isSameTarget(target, usePlayground.getState().target));
  return (selected ?? aims.find(({ target }) => target.kind === 'pool') ?? aims[0])?.element ?? null;
}

function Aiming({ context }: { context: Context }): ReactNode {
  const carrying = useGesture((state) => state.carrying);
  return (
    carrying && <Aimed key={JSON.stringify([carrying.carried, carrying.by])} carrying={carrying} context={context} />
  );
}

function Aimed({ carrying, context }: { carrying: Carrying; context: Context }): ReactNode {
  const { carried, by, isDropped } = carrying;
  const { words, t } = context;
  const [hovered, setHovered] = useState<Point | null>(null);
  const [stepped, setStepped] = useState(() => firstAim(carrying, context));
  const [hasTargets] = useState(() => everyAim(carried, context).length > 0);
  // A finger cannot hover, so its first tap on a target only states the effect.
  const [tapped, setTapped] = useState<Target | null>(null);
  const isTouch = useRef(false);
  const point = carrying.point ?? hovered;
  const aim = aimAt(point ? document.elementFromPoint(point.x, point.y) : stepped, carried, context);
  const { effectOf } = useEffects(aim ? [aim.entry] : [], context);
  const effect = aim && effectOf(aim.entry);
  useMarks('data-aimed', () => (aim ? [[aim.element, '']] : []));

  function finish(chosen: Aim | null): void {
    endGesture();
    if (chosen?.entry.refusal) showToast({ message: `${chosen.entry.label}: ${chosen.entry.refusal}` });
    else if (chosen) choose(chosen.entry, chosen.target);
  }

  function step(move: number): void {
    const aims = everyAim(carried, context);
    const from = aims.findIndex(({ element }) => element === aim?.element);
    const next = aims.at(from < 0 && move < 0 ? -1 : (from + move) % aims.length)?.element ?? null;
    setHovered(null);
    setStepped(next);
  }

  // A canvas marks the cell under the pointer only after it has moved there.
  const [, lookAgain] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const frame = requestAnimationFrame(lookAgain);
    return () => cancelAnimationFrame(frame);
  }, [point]);

  const onDrop = useEffectEvent(() => finish(aim));
  useEffect(() => {
    if (isDropped) onDrop();
  }, [isDropped]);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const move = event.key === 'Tab' ? (event.shiftKey ? -1 : 1) : STEPS[event.key];
    if (event.key === 'Escape') endGesture();
    else if (by === 'drag') return;
    else if (move) step(move);
    else if (event.key === 'Enter' || event.key === ' ') {
      if (!event.repeat) finish(aim);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });

  const onClick = useEffectEvent((event: MouseEvent) => {
    // A canvas marks the cell under a finger only after the press began.
    const clicked = document.elementFromPoint(event.clientX, event.clientY);
    if (by === 'drag' || clicked?.closest('[data-chips]')) return;
    const chosen = aimAt(clicked, carried, context);
    if (chosen) event.stopPropagation();
    if (chosen && isTouch.current && !isSameTarget(chosen.target, tapped)) return setTapped(chosen.target);
    // The zoom buttons help to reach a target.
    if (chosen || !clicked?.closest('[data-gestures] button:not([data-target], [data-target] *)')) finish(chosen);
  });

  useEffect(() => {
    const ended = new AbortController();
    const options = { capture: true, signal: ended.signal };
    addEventListener('keydown', onKeyDown, options);
    addEventListener('click', onClick, options);
    for (const type of ['pointermove', 'pointerdown'] as const)
      addEventListener(
        type,
        (event) => {
          isTouch.current = event.pointerType === 'touch';
          setHovered(pointOf(event));
        },
        options,
      );
    return () => ended.abort();
  }, []);

  const box = aim?.element.getBoundingClientRect();
  const at = point ?? (box && { x: box.left, y: box.top + GAP / 2 });
  const Icon = aim?.entry.icon;
  const isNamed = carried.kind !== 'app' && carried.kind !== 'add';
  const label = aim && (isNamed ? `${aim.entry.label} · ${titleOf(aim.target, words)}` : aim.entry.label);
  return (
    <>
      <div
        className={clsx(
          'pointer-events-none absolute inset-x-3 top-1 z-20 flex justify-center',
          by === 'drag' && 'sr-only',
        )}
      >
        <div className="flex animate-appear items-center gap-3 rounded-full bg-ink pl-4 text-surface shadow-pop">
          <p role="status" className="py-1.5">
            <span className="font-medium">{hasTargets ? words.pick[carried.kind] : words.noTarget}</span>
            {by === 'keyboard' && <span className="ml-3 text-xs opacity-80">{words.pickKeys}</span>}
            {aim && <span className="sr-only">{`. ${label}: ${effect?.text}`}</span>}
          </p>
          <Button
            variant="primary"
            icon={X}
            aria-label={words.cancel}
            className="pointer-events-auto rounded-full! bg-transparent! max-lg:-my-1.5 max-lg:size-11"
            onClick={endGesture}
          />
        </div>
      </div>
      {at && (aim || by === 'drag') && (
        <Hint at={at} top={tapped ? BELOW_PROMPT : 8}>
          <p className="flex items-center gap-1.5 font-semibold">
            {Icon && <Icon className="size-3.5 shrink-0" />}
            {label ?? (carried.kind === 'app' ? carried.app : t.gestures.chips[carried.kind])}
          </p>
          <p className={clsx('text-xs', effect?.isRefused ? 'text-danger-ink' : 'text-muted')}>
            {effect ? effect.text : words.pick[carried.kind]}
          </p>
          {aim && !aim.entry.refusal && isSameTarget(aim.target, tapped) && (
            <p className="text-xs font-medium text-accent-ink">{words.tapAgain}</p>
          )}
        </Hint>
      )}
    </>
  );
}

/** Shows where the carried chip or app can go and what it would do there, and does it on the drop. */
export function Carry(): ReactNode {
  const context = useTableContext();
  // A toast may cover a target. This is a layout effect, so that it comes before a drop's own toast.
  useLayoutEffect(() => showToast(null), []);
  return (
    context && (
      <>
        <LitTargets context={context} />
        <Aiming context={context} />
      </>
    )
  );
}
