import { useMemo, type ReactNode } from 'react';
import type { AppFit } from '../../../analysis/fit/fit-scenario';
import { backtestSentences } from '../../../text/explain/fit';
import { formatClock } from '../../../text/format';
import type { Range } from '../../charts/axes';
import { LineKey } from '../../charts/plot/LineKey';
import { TimePlot, type Drawing } from '../../charts/plot/TimePlot';
import { thinPairs, topOf, type Trace } from '../../charts/plot/traces';
import { MEASURED_COLOR } from '../../charts/stack/drawing';
import { offsetIn } from '../../charts/timeline/markers';
import { useSize } from '../../state/hooks/use-size';
import { Section } from '../parts';
import type { StepProps } from './step-props';
import { useFitText } from './text';

const SIMULATED_COLOR = 'var(--color-accent)';

function ReplayChart({
  fit,
  metric,
  seconds,
}: {
  fit: AppFit;
  metric: 'replicas' | 'cpu';
  seconds: number;
}): ReactNode {
  const { backtest: t } = useFitText();
  const [measure, size] = useSize();
  const drawing = useMemo((): Drawing => {
    const range: Range = [0, seconds];
    const [stepped, unit] = metric === 'cpu' ? ([false, 'millicores'] as const) : ([true, 'count'] as const);
    const traces: Trace[] = [
      {
        name: 'simulated',
        color: SIMULATED_COLOR,
        look: 'area',
        stepped,
        points: thinPairs(fit.replayed[metric], range, size.width),
      },
      {
        name: 'measured',
        color: MEASURED_COLOR,
        look: 'dotted',
        stepped,
        points: thinPairs(fit.measured[metric] ?? [], range, size.width),
      },
    ];
    return { ...size, range, unit, traces, top: topOf(traces, range, unit) };
  }, [fit, metric, seconds, size]);
  const { span, parting } = fit.backtest ?? {};
  const left = (time: number): string => offsetIn(drawing.range, time);
  return (
    <figure className="min-w-0 text-2xs text-muted tabular-nums">
      <figcaption className="flex flex-wrap items-center gap-x-1">
        <b className="mr-auto text-xs font-medium text-ink">{t.charts[metric]}</b>
        <LineKey color={SIMULATED_COLOR} look="area" /> <span className="mr-2">{t.simulated}</span>
        <LineKey color={MEASURED_COLOR} look="dotted" /> {t.measured}
      </figcaption>
      <div ref={measure} className="relative ml-9 h-32">
        {span && (
          <div
            className="absolute inset-y-0 bg-ink/8"
            style={{ left: left(span[0]), width: left(span[1] - span[0]) }}
          />
        )}
        {size.width > 0 && <TimePlot drawing={drawing} />}
        {parting?.metric === metric && (
          <div className="absolute inset-y-0 border-l-2 border-danger-ink" style={{ left: left(parting.time) }} />
        )}
      </div>
      <div className="ml-9 flex justify-between">
        {[0, seconds / 2, seconds].map((time) => (
          <span key={time}>{formatClock(time)}</span>
        ))}
      </div>
    </figure>
  );
}

export function BacktestStep({ scenario, outcome }: StepProps): ReactNode {
  const t = useFitText();
  return (
    <>
      <p className="text-muted">{t.backtest.help}</p>
      {outcome?.fit?.apps.map((fit) => (
        <Section key={fit.app} title={fit.app}>
          <p>{backtestSentences(fit, t).join(' ')}</p>
          {fit.perRequest && (
            <div className="grid gap-4 md:grid-cols-2">
              {fit.measured.replicas && <ReplayChart fit={fit} metric="replicas" seconds={scenario.duration} />}
              <ReplayChart fit={fit} metric="cpu" seconds={scenario.duration} />
            </div>
          )}
        </Section>
      ))}
    </>
  );
}
