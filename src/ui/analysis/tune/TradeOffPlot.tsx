import { clsx } from 'clsx';
import type { KeyboardEvent, ReactNode } from 'react';
import {
  CartesianGrid,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  XAxis,
  YAxis,
  type ScatterShapeProps,
} from 'recharts';
import { leastServed, meetsGoal } from '../../../analysis/goal';
import { byCost } from '../../../analysis/tune/frontier';
import type { Point } from '../../../analysis/tune/search';
import {
  describeChoice,
  describeStanding,
  formatShown,
  HEADLINE_FIGURES,
  roleOf,
} from '../../../text/explain/analysis';
import { formatCost } from '../../../text/format';
import { useSize } from '../../state/hooks/use-size';
import { useAnalysisText } from '../text';
import { reliabilityScale } from './reliability-scale';
import { selectPoint, useTune, type TuningResult } from './tune-store';

const MARGIN = { left: 4, right: 28, top: 24, bottom: 0 };
const AXIS_SIZES = { width: 68, height: 38 };
const LABEL = { fontSize: 11, fill: 'var(--color-muted)' };
const AXIS = { type: 'number', interval: 0, axisLine: false, tickLine: false, tick: LABEL } as const;
const PIXELS_PER_TICK = 90;
const KEY_STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** Round amounts from just under the lowest to just over the highest. */
function costTicks(lowest: number, highest: number, most: number): number[] {
  const needed = Math.max(highest - lowest, highest / 10, 0.004) / most;
  const power = 10 ** Math.floor(Math.log10(needed));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= needed) ?? 10);
  const first = Math.floor(lowest / step);
  return Array.from({ length: Math.floor(highest / step) - first + 2 }, (_, index) => (first + index) * step);
}

/** Filled if it meets the goal, hollow if not; a diamond if it is one of the best trade-offs. */
function Mark({ meets, isBest }: { meets: boolean; isBest: boolean }): ReactNode {
  if (isBest)
    return (
      <path
        d="M0,-6.5L6.5,0L0,6.5L-6.5,0Z"
        strokeWidth={1.6}
        className={clsx('stroke-accent', meets ? 'fill-good' : 'fill-surface')}
      />
    );
  return <circle r={3.5} className={meets ? 'fill-good opacity-60' : 'fill-transparent stroke-muted opacity-60'} />;
}

function Legend(): ReactNode {
  const { plot } = useAnalysisText().analysis.tune;
  const entries = [
    { label: plot.meets, meets: true, isBest: false },
    { label: plot.misses, meets: false, isBest: false },
    { label: plot.frontier, meets: false, isBest: true },
  ];
  return (
    <ul className="flex flex-wrap justify-center gap-x-4 text-xs text-muted">
      {entries.map(({ label, ...look }) => (
        <li key={label} className="flex items-center gap-1">
          <svg aria-hidden viewBox="-8 -8 16 16" className="size-4">
            <Mark {...look} />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}

interface CandidateProps {
  point: Point;
  result: TuningResult;
  summary: string;
}

function Candidate({ point, result: { plan, tuning }, summary }: CandidateProps): ReactNode {
  const { roles } = useAnalysisText().analysis.tune;
  const isSelected = useTune(({ selected }) => selected === point.id);
  const role = roleOf(point, tuning);
  return (
    <>
      <title>{summary}</title>
      <circle
        r={isSelected ? 10 : 7}
        strokeWidth={1.6}
        className={clsx('fill-transparent', isSelected ? 'stroke-ink' : 'hover:stroke-muted')}
      />
      <Mark meets={meetsGoal(point.figures, plan.goal)} isBest={tuning.frontier.includes(point.id)} />
      {role === 'present' && <circle r={2.5} className="fill-ink" />}
      {role !== 'other' && role !== 'frontier' && (
        <text
          y={-13}
          textAnchor="middle"
          paintOrder="stroke"
          strokeWidth={4}
          className="pointer-events-none fill-ink stroke-surface text-xs font-semibold"
        >
          {roles[role]}
        </text>
      )}
    </>
  );
}

export function TradeOffPlot({ result }: { result: TuningResult }): ReactNode {
  const { plan, tuning } = result;
  const t = useAnalysisText();
  const { plot } = t.analysis.tune;
  const [measure, { width, height }] = useSize();
  const selected = useTune((state) => state.selected);
  const points = tuning.points.toSorted(byCost);
  const costs = points.map(({ figures }) => figures.cost);
  const ticks = costTicks(Math.min(...costs), Math.max(...costs), Math.max(2, width / PIXELS_PER_TICK - 1));
  const [cheapest = 0, dearest = 1] = [ticks[0], ticks.at(-1)];
  const scale = reliabilityScale(
    Math.min(...points.map(({ figures }) => leastServed(figures))),
    plan.goal.servedPercent,
  );
  const placed = points.map((point) => ({
    point,
    cost: point.figures.cost,
    share: scale.shareOf(leastServed(point.figures)),
  }));
  const percents = new Map(scale.ticks.map((percent) => [scale.shareOf(percent), `${percent}%`]));
  const summaryOf = (point: Point): string =>
    [
      describeChoice(point.choice, t),
      ...HEADLINE_FIGURES.map((name) => formatShown(point.figures, name, t)),
      describeStanding(point, plan.goal, t),
    ].join(' · ');

  const step = (event: KeyboardEvent): void => {
    const by = KEY_STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    const index = Math.min(points.length - 1, Math.max(0, points.findIndex(({ id }) => id === selected) + by));
    selectPoint(points[index]?.id ?? selected);
  };
  const isMarked = (point: Point): number => Number(roleOf(point, tuning) !== 'other');
  const goal = scale.shareOf(plan.goal.servedPercent);
  const drawn = placed.toSorted((a, b) => isMarked(a.point) - isMarked(b.point));
  const candidateAt = ({ cx, cy, index }: ScatterShapeProps): ReactNode => {
    const point = drawn[index]?.point;
    return (
      point && (
        <g transform={`translate(${cx},${cy})`} className="cursor-pointer" onClick={() => selectPoint(point.id)}>
          <Candidate point={point} result={result} summary={summaryOf(point)} />
        </g>
      )
    );
  };
  return (
    <>
      <div ref={measure} className="relative min-h-44 flex-1 max-lg:min-h-64">
        <div aria-hidden className="absolute inset-0 **:outline-none">
          <ScatterChart width={width} height={height} margin={MARGIN} accessibilityLayer={false}>
            <ReferenceArea y1={goal} y2={1} fill="var(--color-good)" fillOpacity={0.07} />
            <CartesianGrid vertical={false} stroke="var(--color-line)" syncWithTicks />
            <XAxis
              {...AXIS}
              dataKey="cost"
              domain={[cheapest, dearest]}
              ticks={ticks}
              tickFormatter={formatCost}
              height={AXIS_SIZES.height}
              label={{ ...LABEL, value: plot.cost, position: 'insideBottom' }}
            />
            <YAxis
              {...AXIS}
              dataKey="share"
              domain={[0, 1]}
              ticks={[...percents.keys()]}
              tickFormatter={(share: number) => percents.get(share) ?? ''}
              width={AXIS_SIZES.width}
              label={{ ...LABEL, value: plot.served, angle: -90, position: 'insideLeft', textAnchor: 'middle' }}
            />
            <ReferenceLine
              y={goal}
              stroke="var(--color-good)"
              strokeDasharray="4 3"
              label={{ ...LABEL, value: plot.goal, position: 'insideTopRight', fill: 'var(--color-good-ink)' }}
            />
            <Scatter
              data={placed.filter(({ point }) => tuning.frontier.includes(point.id))}
              line={{ stroke: 'var(--color-accent)', strokeOpacity: 0.6 }}
              shape={() => null}
              isAnimationActive={false}
            />
            <Scatter data={drawn} shape={candidateAt} isAnimationActive={false} />
          </ScatterChart>
        </div>
        <div
          role="listbox"
          tabIndex={0}
          aria-label={plot.label}
          aria-activedescendant={`candidate-${selected}`}
          className="pointer-events-none absolute inset-0 rounded-lg"
          onKeyDown={step}
        >
          {points.map((point) => (
            <div
              key={point.id}
              id={`candidate-${point.id}`}
              role="option"
              aria-selected={point.id === selected}
              className="sr-only"
            >
              {summaryOf(point)}
            </div>
          ))}
        </div>
      </div>
      <Legend />
    </>
  );
}
