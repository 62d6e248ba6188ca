import { clsx } from 'clsx';
import type { KeyboardEvent, ReactNode } from 'react';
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

const INSET = { left: 62, right: 24, top: 24, bottom: 36 };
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

export function TradeOffPlot({ result: { plan, tuning } }: { result: TuningResult }): ReactNode {
  const t = useAnalysisText();
  const { plot, roles } = t.analysis.tune;
  const [measure, { width, height }] = useSize();
  const selected = useTune((state) => state.selected);
  const points = tuning.points.toSorted(byCost);
  const costs = points.map(({ figures }) => figures.cost);
  const [right, floor] = [width - INSET.right, height - INSET.bottom];
  const ticks = costTicks(Math.min(...costs), Math.max(...costs), Math.max(2, (right - INSET.left) / PIXELS_PER_TICK));
  const [cheapest = 0, dearest = 1] = [ticks[0], ticks.at(-1)];
  const scale = reliabilityScale(
    Math.min(...points.map(({ figures }) => leastServed(figures))),
    plan.goal.servedPercent,
  );
  const x = (cost: number): number => INSET.left + ((right - INSET.left) * (cost - cheapest)) / (dearest - cheapest);
  const y = (percent: number): number => floor - (floor - INSET.top) * scale.shareOf(percent);
  const placeOf = ({ figures }: Point): string => `${x(figures.cost)},${y(leastServed(figures))}`;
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
  const goalY = y(plan.goal.servedPercent);
  return (
    <>
      <div ref={measure} className="relative min-h-44 flex-1 max-lg:min-h-64">
        {width > 0 && (
          <>
            <svg aria-hidden className="absolute size-full fill-muted text-[10.5px]">
              <rect
                x={INSET.left}
                y={INSET.top}
                width={right - INSET.left}
                height={goalY - INSET.top}
                className="fill-good-soft opacity-60"
              />
              {scale.ticks.map((percent) => (
                <g key={percent} transform={`translate(${INSET.left},${y(percent)})`}>
                  <line x2={right - INSET.left} className="stroke-line" />
                  <text x={-8} dy="0.35em" textAnchor="end">{`${percent}%`}</text>
                </g>
              ))}
              <line x1={INSET.left} x2={right} y1={goalY} y2={goalY} strokeDasharray="4 3" className="stroke-good" />
              <text x={right} y={goalY + 12} textAnchor="end" className="fill-good-ink">
                {plot.goal}
              </text>
              {ticks.map((cost) => (
                <text key={cost} x={x(cost)} y={floor + 16} textAnchor="middle">
                  {formatCost(cost)}
                </text>
              ))}
              <text x={(INSET.left + right) / 2} y={height - 3} textAnchor="middle" className="font-medium">
                {plot.cost}
              </text>
              <text
                transform={`translate(9,${(INSET.top + floor) / 2}) rotate(-90)`}
                textAnchor="middle"
                className="font-medium"
              >
                {plot.served}
              </text>
              <polyline
                points={points
                  .filter(({ id }) => tuning.frontier.includes(id))
                  .map(placeOf)
                  .join(' ')}
                className="fill-none stroke-accent"
                opacity={0.6}
              />
            </svg>
            <svg
              role="listbox"
              tabIndex={0}
              aria-label={plot.label}
              aria-activedescendant={`candidate-${selected}`}
              className="absolute size-full rounded-lg text-xs"
              onKeyDown={step}
            >
              {points
                .toSorted((a, b) => isMarked(a) - isMarked(b))
                .map((point) => {
                  const role = roleOf(point, tuning);
                  return (
                    <g
                      key={point.id}
                      id={`candidate-${point.id}`}
                      role="option"
                      aria-selected={point.id === selected}
                      transform={`translate(${placeOf(point)})`}
                      className="cursor-pointer"
                      onClick={() => selectPoint(point.id)}
                    >
                      <title>{summaryOf(point)}</title>
                      <circle
                        r={point.id === selected ? 10 : 7}
                        strokeWidth={1.6}
                        className={clsx(
                          'fill-transparent',
                          point.id === selected ? 'stroke-ink' : 'hover:stroke-muted',
                        )}
                      />
                      <Mark meets={meetsGoal(point.figures, plan.goal)} isBest={tuning.frontier.includes(point.id)} />
                      {role === 'present' && <circle r={2.5} className="fill-ink" />}
                      {role !== 'other' && role !== 'frontier' && (
                        <text
                          y={-13}
                          textAnchor="middle"
                          paintOrder="stroke"
                          strokeWidth={4}
                          className="pointer-events-none fill-ink stroke-surface font-semibold"
                        >
                          {roles[role]}
                        </text>
                      )}
                    </g>
                  );
                })}
            </svg>
          </>
        )}
      </div>
      <Legend />
    </>
  );
}
