import { clsx } from 'clsx';
import { Ban, Flame, Plus, Zap, type LucideIcon } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { Control } from '../../scenario/lesson/lesson';
import { onDemand } from '../kit/on-demand';
import { useShownControls } from '../state/guide';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { carry, endGesture, toggleMenu, useGesture, type ChipId } from './gesture-store';
import { watchDrag } from './presses';

const ActiveFaults = onDemand(async () => (await import('./ActiveFaults')).ActiveFaults);

/** A lesson shows a chip if it names one of its controls. */
const CHIPS: { kind: ChipId; Icon: LucideIcon; controls: Control[] }[] = [
  { kind: 'spike', Icon: Zap, controls: ['load'] },
  { kind: 'taint', Icon: Ban, controls: ['pools'] },
  { kind: 'fault', Icon: Flame, controls: ['cluster'] },
  { kind: 'add', Icon: Plus, controls: ['autoscalers', 'policies'] },
];

function Chip({ kind, Icon, isTerse }: { kind: ChipId; Icon: LucideIcon; isTerse: boolean }): ReactNode {
  const label = useText().gestures.chips[kind];
  const isActive = useGesture(({ carrying, menu }) => (carrying?.carried.kind ?? menu?.of) === kind);
  function onClick({ currentTarget, detail }: MouseEvent<HTMLElement>): void {
    if (kind === 'add') toggleMenu('add', currentTarget, 'top');
    else if (isActive) endGesture();
    else carry({ carried: { kind }, by: detail === 0 ? 'keyboard' : 'pick' });
  }
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      {...(kind === 'add' ? { 'aria-haspopup': 'menu', 'aria-expanded': isActive } : { 'aria-pressed': isActive })}
      className={clsx(
        'flex h-7.5 min-w-7.5 shrink-0 cursor-grab! touch-none items-center justify-center gap-1.5 rounded-full border text-xs font-medium whitespace-nowrap shadow-xs select-none max-lg:size-11',
        !isTerse && 'lg:@3xl:px-3',
        isActive ? 'border-accent bg-accent-soft text-accent-ink' : 'bg-surface hover:border-line-strong',
      )}
      onPointerDown={(event) => event.button === 0 && watchDrag(event, { kind })}
      onClick={onClick}
    >
      <Icon aria-hidden className="size-3.5 max-lg:size-4" />
      {!isTerse && <span className="hidden lg:@3xl:inline">{label}</span>}
    </button>
  );
}

/** The things that can be dropped on the graph, and the faults that are active. */
export function Chips(): ReactNode {
  const { gestures } = useText();
  const shows = useShownControls();
  const faults = usePlayground(({ config }) => config?.faults.length ?? 0);
  const isAutopilot = usePlayground(({ config }) => config?.settings.mode === 'autopilot');
  const chips = CHIPS.filter(({ kind, controls }) => shows(...controls) && !(kind === 'taint' && isAutopilot));
  if (chips.length === 0 && faults === 0) return null;
  return (
    <div
      data-chips
      role="group"
      aria-label={gestures.toolbar}
      className="flex shrink-0 flex-col-reverse gap-x-2 @2xl:flex-row @2xl:items-center"
    >
      <div className="flex gap-2 empty:hidden max-lg:gap-1.5">
        {chips.map(({ kind, Icon }) => (
          <Chip key={kind} kind={kind} Icon={Icon} isTerse={faults > 1} />
        ))}
      </div>
      {faults > 0 ? (
        <ActiveFaults />
      ) : (
        <span className="ml-1 hidden text-xs whitespace-nowrap text-muted lg:@5xl:inline">{gestures.hint}</span>
      )}
    </div>
  );
}
