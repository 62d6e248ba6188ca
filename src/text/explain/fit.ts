import type { AppFit } from '../../analysis/fit/fit-scenario';
import type { Estimate } from '../../analysis/fit/fit-usage';
import { formatDuration } from '../../kube/duration';
import { MI } from '../../kube/quantity';
import type { MeasurementProblem, ProblemValues } from '../../scenario/measured/metrics';
import type { FileReading } from '../../scenario/measured/read-measurements';
import type { fit } from '../en/fit';
import { formatClock, formatCpu, formatMemory, formatNumber, formatPercent } from '../format';

type FitText = typeof fit;

const MOST_SKIPPED_SHOWN = 3;

export function describeMeasurementProblem<Code extends keyof ProblemValues>(
  { code, values }: MeasurementProblem<Code>,
  t: FitText,
): string {
  return t.problems[code](values);
}

export const fileWarnings = ({ skipped, lacksZone }: FileReading, t: FitText): string[] => [
  ...(skipped.length > 0 ? [t.files.skipped(skipped.slice(0, MOST_SKIPPED_SHOWN), skipped.length)] : []),
  ...(lacksZone ? [t.files.lacksZone] : []),
];

export function fitFigures(
  { perRequest, idle, memory, measured }: AppFit,
  t: FitText,
): { label: string; value: string; range: string | null }[] {
  const figure = (
    label: string,
    estimate: Estimate | null,
    format: (value: number) => string,
  ): ReturnType<typeof fitFigures>[number] => ({
    label,
    value: estimate ? format(estimate.value) : t.unknown,
    range: estimate && t.range(format(estimate.low), format(estimate.high)),
  });
  return [
    figure(t.figures.perRequest, perRequest, (value) => `${Number(value.toPrecision(3))}ms`),
    figure(t.figures.idle, idle, formatCpu),
    ...(measured.memory ? [figure(t.figures.memory, memory?.base ?? null, (value) => formatMemory(value * MI))] : []),
  ];
}

export function fitRemarks({ perRequest, changedAt, counts, memory, calls }: AppFit, t: FitText): string[] {
  return [
    ...(changedAt === null ? [] : [t.changed(formatDuration(changedAt))]),
    ...(perRequest ? [t.counts(counts)] : []),
    ...(memory?.perRequest ? [t.memoryPerRequest(formatMemory(memory.perRequest * MI))] : []),
    ...(calls?.calledShare
      ? [
          calls.isExceeded
            ? t.callsExceed(formatPercent(100 * calls.calledShare))
            : t.called(formatPercent(100 * Math.min(1, calls.calledShare))),
        ]
      : []),
  ];
}

export function backtestSentences({ perRequest, changedAt, backtest }: AppFit, { backtest: t }: FitText): string[] {
  if (!backtest) return [perRequest ? t.nothingHeldOut : t.noFit];
  const { span, replicasMeanError, replicasWorstError, cpuErrorPercent, parting } = backtest;
  const format = parting?.metric === 'cpu' ? formatCpu : formatNumber;
  return [
    ...(changedAt === null ? [] : [t.afterChange(formatDuration(changedAt))]),
    t.judged(formatClock(span[0]), formatClock(span[1])),
    ...(replicasMeanError === null
      ? []
      : [t.replicas(formatNumber(replicasMeanError), formatNumber(replicasWorstError ?? 0))]),
    ...(cpuErrorPercent === null ? [] : [t.cpu(`${Number(cpuErrorPercent.toFixed(1))}%`)]),
    parting
      ? t.parting(formatDuration(parting.time), parting.metric, format(parting.simulated), format(parting.measured))
      : t.together,
  ];
}
