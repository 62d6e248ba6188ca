import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useAppColor } from '../../state/app-colors';
import { select } from '../../state/commands';
import { useText } from '../../state/text';
import { Selectable } from '../Selectable';
import { Bar, toneOf } from '../gauges/Face';
import { isHpaActive, isVpaActive } from '../gauges/activity';
import { VerdictMark } from './VerdictMark';
import type { AppFacts } from './app-facts';

const withoutNamespace = (app: string): string => app.slice(app.indexOf('/') + 1);

export function AppName({ app, color, className }: { app: string; color: string; className: string }): ReactNode {
  return (
    <>
      <span className="size-2.5 shrink-0 rounded-[3px]" style={{ background: color }} />
      <span title={app} className={clsx('truncate font-semibold', className)}>
        {withoutNamespace(app)}
      </span>
    </>
  );
}

/** The reading against its target, which is in the middle. */
function SmallGauge({ facts: { hpa, vpa } }: { facts: AppFacts }): ReactNode {
  const [value, target] = hpa
    ? [hpa.reading.current, hpa.reading.target]
    : [vpa?.reading?.request, vpa?.reading?.target];
  if (!target) return null;
  const lit = hpa ? isHpaActive(hpa) : vpa !== null && isVpaActive(vpa);
  const autoscaler = (hpa ?? vpa)?.kind === 'mpa' ? 'MPA' : hpa ? 'HPA' : 'VPA';
  return (
    <span data-lit={lit} title={autoscaler} className="flex w-7 shrink-0" style={toneOf(autoscaler)}>
      <Bar value={typeof value === 'number' ? value / (2 * target) : null} tick={0.5} />
    </span>
  );
}

interface AppLineProps {
  facts: AppFacts;
  className?: string;
  /** The app also has a card, which is the target. */
  isCopy?: boolean;
  /** The name stands above the rest, for a square. */
  stacked?: boolean;
}

export function AppLine({ facts, className, isCopy, stacked }: AppLineProps): ReactNode {
  const words = useText().stage.graph.workload;
  const target = { kind: 'workload', name: facts.app } as const;
  const color = useAppColor(facts.app);
  const look = clsx(
    'loop-card flex items-center gap-1.5 rounded-lg! text-left',
    stacked ? 'flex-wrap content-between border-t-4 p-1.5' : 'px-2',
    className,
  );
  const content = (
    <>
      {stacked ? (
        <span title={facts.app} className="line-clamp-2 w-full text-2xs/3 font-semibold wrap-anywhere">
          {withoutNamespace(facts.app)}
        </span>
      ) : (
        <AppName app={facts.app} color={color} className="grow text-xs" />
      )}
      <SmallGauge facts={facts} />
      <VerdictMark verdict={facts.verdict} iconOnly />
    </>
  );
  return isCopy ? (
    <button type="button" className={clsx(look, 'border-line-strong! bg-sunken!')} onClick={() => select(target)}>
      {content}
    </button>
  ) : (
    <Selectable
      target={target}
      aria-label={words.label(facts.app)}
      data-drag-handle
      className={look}
      style={{ borderColor: color }}
    >
      {content}
    </Selectable>
  );
}
