import { useMemo, useState, type ReactNode } from 'react';
import type { Comparison } from '../../../analysis/compare';
import { formatClock, formatCost } from '../../../text/format';
import { TimeLabels } from '../../charts/TimeLabels';
import type { Range } from '../../charts/axes';
import { TimePlot, type Drawing } from '../../charts/plot/TimePlot';
import { sampleAt, thin } from '../../charts/plot/thin';
import { pointsOf, topOf } from '../../charts/plot/traces';
import { VALUE_FORMATS, type Unit } from '../../charts/specs/chart-spec';
import { momentAt, offsetIn } from '../../charts/timeline/markers';
import { INPUT_STYLE } from '../../kit/inputs';
import { useSize } from '../../state/hooks/use-size';
import { Section } from '../parts';
import { useAnalysisText } from '../text';
import { LOOKS, SideName, SIDES } from './sides';

const CHARTS = [
  { id: 'servedPercent', unit: 'percent', perApp: true },
  { id: 'latencyMs', unit: 'milliseconds', perApp: true },
  { id: 'readyPods', unit: 'count', perApp: true },
  { id: 'pendingPods', unit: 'count', perApp: false },
  { id: 'nodes', unit: 'count', perApp: false },
  { id: 'cost', unit: 'dollars', perApp: false },
] as const;
const BACKLOG = { id: 'backlog', unit: 'plain', perApp: true } as const;

interface ChartProps {
  comparison: Comparison;
  title: string;
  series: string;
  unit: Unit;
  moment: number;
  onMoment: (time: number) => void;
}

function OverlaidChart({ comparison, title, series, unit, moment, onMoment }: ChartProps): ReactNode {
  const [measure, size] = useSize();
  const lines = useMemo(
    () =>
      SIDES.map((side) => ({
        side,
        times: comparison[side].series.time,
        values: comparison[side].series[series] ?? [],
      })),
    [comparison, series],
  );
  const { duration, startTime } = comparison.current.scenario;
  const drawing = useMemo((): Drawing => {
    const range: Range = [0, duration];
    // Both runs are equally long, so they are sampled at the same times.
    const kept = thin(
      lines[0]?.times ?? [],
      lines.map(({ values }) => values),
      range,
      size.width,
    );
    const traces = lines.toReversed().map(({ side, times, values }) => ({
      ...LOOKS[side],
      name: side,
      stepped: unit === 'count',
      points: pointsOf(times, values, kept),
    }));
    return { ...size, range, startTime, unit, traces, top: unit === 'percent' ? 100 : topOf(traces, range, unit) };
  }, [lines, unit, size, duration, startTime]);
  const { range } = drawing;
  const format = unit === 'dollars' ? formatCost : VALUE_FORMATS[unit];
  // An app that one run lacks has no figure there, which is not 0% served.
  const reading = (value: number | null): string => (value === null ? '–' : format(value));
  return (
    <figure data-chart={series} className="min-w-0">
      <figcaption className="flex items-baseline gap-2.5 pr-4 text-xs tabular-nums">
        <span className="mr-auto truncate font-semibold">{title}</span>
        {lines.map(({ side, times, values }) => (
          <span
            key={side}
            className={side === 'current' ? 'whitespace-nowrap text-accent-ink' : 'whitespace-nowrap text-muted'}
          >
            {side === 'current' && '→ '}
            {reading(values[sampleAt(times, moment)] ?? null)}
          </span>
        ))}
      </figcaption>
      <div className="mr-4 ml-11">
        <div
          ref={measure}
          className="relative h-24"
          onPointerMove={({ clientX, currentTarget }) => onMoment(momentAt(currentTarget, clientX, range))}
        >
          {size.width > 0 && <TimePlot drawing={drawing} />}
          <span className="absolute inset-y-0 border-l border-ink/60" style={{ left: offsetIn(range, moment) }} />
        </div>
        <TimeLabels range={range} width={size.width} startTime={startTime} />
      </div>
    </figure>
  );
}

/** The app whose service differs most comes first. */
function appsOf({ baseline, current }: Comparison): string[] {
  const sum = (values: (number | null)[] = []): number =>
    values.reduce<number>((total, value) => total + (value ?? 0), 0);
  const gap = (app: string): number =>
    sum(
      ['latencyMs', 'load'].map((name) =>
        Math.abs(sum(baseline.series[`${name}/${app}`]) - sum(current.series[`${name}/${app}`])),
      ),
    );
  const names = Object.keys({ ...baseline.series, ...current.series });
  const apps = names.flatMap((name) => /^readyPods\/(.+)/.exec(name)?.[1] ?? []);
  return apps
    .map((app) => ({ app, gap: gap(app) }))
    .toSorted((a, b) => b.gap - a.gap)
    .map(({ app }) => app);
}

export function OverlaidCharts({ comparison }: { comparison: Comparison }): ReactNode {
  const { charts, app: appText } = useAnalysisText().analysis.compare;
  const apps = useMemo(() => appsOf(comparison), [comparison]);
  const [chosen, choose] = useState('');
  const [pointedAt, pointAt] = useState(Infinity);
  const app = apps.includes(chosen) ? chosen : apps[0];
  const { duration } = comparison.current.scenario;
  const moment = Math.min(pointedAt, duration);
  const isQueue = `backlog/${app}` in comparison.current.series;
  const specs = CHARTS.map((spec) => (isQueue && spec.id === 'servedPercent' ? BACKLOG : spec));
  const controls = (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs">
      {SIDES.map((side) => (
        <SideName key={side} side={side} />
      ))}
      {apps.length > 1 && (
        <select
          aria-label={appText.label}
          className={`${INPUT_STYLE} h-7! w-36!`}
          value={app}
          onChange={({ target }) => choose(target.value)}
        >
          {apps.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      )}
      <input
        type="range"
        aria-label={charts.moment}
        aria-valuetext={formatClock(moment)}
        className="h-6 w-28 accent-accent"
        max={duration}
        step={comparison.current.series.time[1]}
        value={moment}
        onChange={({ target }) => pointAt(target.valueAsNumber)}
      />
      <span className="w-14 tabular-nums">{formatClock(moment)}</span>
    </div>
  );
  return (
    <Section title={charts.title} beside={controls} className="lg:col-span-2">
      <div className="grid gap-x-4 gap-y-2 sm:grid-cols-2 lg:grid-cols-3">
        {specs
          .filter(({ perApp }) => !perApp || app !== undefined)
          .map(({ id, unit, perApp }) => (
            <OverlaidChart
              key={id}
              comparison={comparison}
              title={perApp ? `${charts[id]} · ${app}` : charts[id]}
              series={perApp ? `${id}/${app}` : id}
              unit={unit}
              moment={moment}
              onMoment={pointAt}
            />
          ))}
      </div>
    </Section>
  );
}
