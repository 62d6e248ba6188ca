import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Forecast, Phase } from '../../../engine/views/forecast';
import { formatClock } from '../../../text/format';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { Hint } from '../parts/layout';

const COLORS: Record<Phase['name'], string> = {
  caScan: 'ca-ink',
  poolCreation: 'nap',
  nodeBoot: 'ca',
  podStart: 'accent',
  backOff: 'danger',
  unneeded: 'ca',
  cooldown: 'ca-ink',
  hpaSync: 'hpa',
  stabilization: 'hpa-ink',
  kedaPoll: 'hpa',
  podAge: 'vpa-ink',
  vpaPass: 'vpa',
};
const colorOf = ({ name }: Phase): string => `var(--color-${COLORS[name]})`;

/** From this length on, a time reads as `2:20` instead of `140 s`. */
const CLOCK_FROM_SECONDS = 120;
const PACE_MS = 120;

/** What happens next, with the share of each wait that has passed. */
export function When({ forecast: { event, at, count, phases } }: { forecast: Forecast }): ReactNode {
  const { why, common } = useText();
  const words = why.when;
  const time = usePaced((state) => state.time, PACE_MS);
  const conditions: Partial<Record<Forecast['event'], string>> = words.conditions;
  const isRunning = ({ from, until }: Phase): boolean => from <= time && time < until;
  const percentOf = ({ from, until }: Phase): string =>
    `${100 * Math.min(1, Math.max(0, (time - from) / (until - from)))}%`;
  function describe(phase: Phase): string {
    const seconds = phase.until - phase.from;
    const isLong = seconds >= CLOCK_FROM_SECONDS;
    const length = isLong ? formatClock(seconds) : common.span(seconds);
    if (!isRunning(phase)) return time < phase.from ? length : words.done(length);
    // A minute reads as `1 min`, so the part needs its own unit.
    const part = time - phase.from;
    return words.partOf(isLong ? formatClock(part) : seconds === 60 ? common.span(part) : String(part), length);
  }
  return (
    <div data-when={event} className="flex flex-col gap-2 border-t px-4.5 py-3.5">
      <div className="flex items-baseline justify-between gap-2">
        <h3 className="text-base font-semibold">
          {event === 'podsReady' || event === 'nodesReady' ? words[event](count) : words.events[event]}
        </h3>
        <span className="text-xs whitespace-nowrap text-muted tabular-nums">{words.at(formatClock(at))}</span>
      </div>
      <div aria-hidden className="my-1 flex h-2.5 gap-0.5">
        {phases.map((phase) => (
          <div
            key={phase.name}
            className="relative min-w-1.5 basis-0 rounded-[3px]"
            style={{
              flexGrow: phase.until - phase.from,
              background: `color-mix(in srgb, ${colorOf(phase)} 26%, transparent)`,
            }}
          >
            <div className="h-full rounded-[3px]" style={{ width: percentOf(phase), background: colorOf(phase) }} />
            {isRunning(phase) && (
              <div
                className="absolute -inset-y-1 -ml-px w-0.5 rounded-full bg-ink"
                style={{ left: percentOf(phase) }}
              />
            )}
          </div>
        ))}
      </div>
      <dl className="flex flex-col gap-1">
        {phases.map((phase) => (
          <div
            key={phase.name}
            className={clsx('flex justify-between gap-2', isRunning(phase) ? 'font-semibold' : 'text-muted')}
          >
            <dt className="flex items-center gap-2">
              <span className="size-2 shrink-0 rounded-xs" style={{ background: colorOf(phase) }} />
              {words.phases[phase.name]}
            </dt>
            <dd className="whitespace-nowrap tabular-nums">{describe(phase)}</dd>
          </div>
        ))}
      </dl>
      {conditions[event] && <Hint>{conditions[event]}</Hint>}
    </div>
  );
}
