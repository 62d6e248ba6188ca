import type { ReactNode } from 'react';
import type { AppFit } from '../../../analysis/fit/fit-scenario';
import type { SampleUse } from '../../../analysis/fit/fit-usage';
import { axisTop } from '../../charts/axes';
import { formatAxisValue } from '../../charts/specs/chart-spec';
import { useSize } from '../../state/hooks/use-size';
import { useFitText } from './text';

const MARGIN = { left: 40, right: 14, top: 8, bottom: 18 };
const TICKS = [0, 0.5, 1];
const MARKS: Record<SampleUse, (x: number, y: number) => string> = {
  fitted: (x, y) => `M${x} ${y}h0`,
  heldOut: (x, y) => `M${x - 2} ${y - 2}h4v4h-4z`,
  leftOut: (x, y) => `M${x - 2} ${y - 2}l4 4m0 -4l-4 4`,
  earlier: (x, y) => `M${x - 2} ${y}h4`,
};
const INKS: Record<SampleUse, string> = {
  fitted: 'stroke-accent stroke-4 opacity-70',
  heldOut: 'stroke-muted',
  leftOut: 'stroke-danger-ink',
  earlier: 'stroke-muted opacity-50',
};
const USES = ['earlier', 'heldOut', 'fitted', 'leftOut'] as const;

const Marks = ({ use, at }: { use: SampleUse; at: [number, number][] }): ReactNode => (
  <path d={at.map(([x, y]) => MARKS[use](x, y)).join('')} fill="none" strokeLinecap="round" className={INKS[use]} />
);

/** One pod's CPU against its load, with the fitted line and its range. */
export function FitPlot({ fit }: { fit: AppFit }): ReactNode {
  const { plot: t } = useFitText();
  const [measure, { width, height }] = useSize();
  const { plot, perRequest, idle, intercept } = fit;
  const right = axisTop(Math.max(...plot.map(({ load }) => load)), false);
  const top = axisTop(Math.max(...plot.map(({ cpu }) => cpu)), true);
  const x = (load: number): number => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * load) / right;
  const y = (cpu: number): number => MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - cpu / top);
  const ends = (base: number, slope: number): string[] =>
    [0, right].map((load) => `${x(load)},${y(base + slope * load)}`);
  return (
    <figure className="text-2xs text-muted tabular-nums">
      <div>{t.cpu}</div>
      <div ref={measure} className="relative h-48">
        {width > 0 && (
          <svg role="img" aria-label={t.label(fit.app)} className="absolute inset-0 size-full">
            {TICKS.map((share) => (
              <g key={share} fill="currentColor">
                <path d={`M${x(0)} ${y(share * top)}H${x(right)}`} className="stroke-line" />
                <text x={x(0) - 4} y={y(share * top) + 3} textAnchor="end">
                  {formatAxisValue(share * top, 'millicores')}
                </text>
                <text x={x(share * right)} y={height - 3} textAnchor="middle">
                  {formatAxisValue(share * right, 'plain')}
                </text>
              </g>
            ))}
            {USES.map((use) => (
              <Marks
                key={use}
                use={use}
                at={plot.filter((each) => each.use === use).map(({ load, cpu }) => [x(load), y(cpu)])}
              />
            ))}
            {perRequest && (
              <>
                <polygon
                  points={[
                    ...ends(idle?.low ?? intercept, perRequest.low),
                    ...ends(idle?.high ?? intercept, perRequest.high).toReversed(),
                  ].join(' ')}
                  className="fill-ink/10"
                />
                <polyline points={ends(intercept, perRequest.value).join(' ')} className="stroke-ink" />
              </>
            )}
          </svg>
        )}
      </div>
      <div className="text-right">{t.load}</div>
      <figcaption hidden={!perRequest && fit.changedAt === null} className="flex flex-wrap gap-x-3">
        {USES.filter((use) => plot.some((each) => each.use === use)).map((use) => (
          <span key={use} className="flex items-center gap-1">
            <svg aria-hidden className="size-2">
              <Marks use={use} at={[[4, 4]]} />
            </svg>
            {t.uses[use]}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
