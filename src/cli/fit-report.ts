import type { AppFit, Fit } from '../analysis/fit/fit-scenario';
import type { Estimate } from '../analysis/fit/fit-usage';
import { MI } from '../kube/quantity';
import type { CommandCatalog } from '../text/command-catalog';
import { backtestSentences, fitFigures, fitRemarks } from '../text/explain/fit';

const short = (value: number | null | undefined): number | null =>
  typeof value === 'number' ? Number(value.toPrecision(5)) : null;

const rangeOf = (estimate: Estimate | null | undefined, write = short): unknown =>
  estimate ? [write(estimate.low), write(estimate.high)] : null;

const bytes = (mebibytes: number | null | undefined): number | null =>
  typeof mebibytes === 'number' ? Math.round(mebibytes * MI) : null;

function jsonOfApp(fit: AppFit, t: CommandCatalog): Record<string, unknown> {
  const { perRequest, idle, memory, doubt, counts, backtest } = fit;
  const parting = backtest?.parting;
  return {
    cpuPerRequestMs: short(perRequest?.value),
    idleCpuMilli: short(idle?.value),
    memoryBytes: bytes(memory?.base.value),
    memoryPerRequestBytes: bytes(memory?.perRequest),
    ranges: {
      cpuPerRequestMs: rangeOf(perRequest),
      idleCpuMilli: rangeOf(idle),
      memoryBytes: rangeOf(memory?.base, bytes),
    },
    reason: doubt,
    changedAt: fit.changedAt,
    notes: [...(doubt ? [t.fit.doubts[doubt]] : []), ...fitRemarks(fit, t.fit)],
    points: counts,
    backtest: {
      from: backtest?.span[0] ?? null,
      to: backtest?.span[1] ?? null,
      replicasMeanError: short(backtest?.replicasMeanError),
      replicasWorstError: short(backtest?.replicasWorstError),
      cpuErrorPercent: short(backtest?.cpuErrorPercent),
      partsAt: parting?.time ?? null,
      partsIn: parting?.metric ?? null,
    },
  };
}

export const jsonFit = ({ scenario, apps, unmeasured }: Fit, t: CommandCatalog): Record<string, unknown> => ({
  startTime: scenario.startTime ?? null,
  apps: Object.fromEntries(apps.map((fit) => [fit.app, jsonOfApp(fit, t)])),
  unmeasured,
});

function linesOf(fit: AppFit, t: CommandCatalog): string[] {
  const figures = fitFigures(fit, t.fit);
  const width = Math.max(...figures.map(({ label }) => label.length));
  return [
    ...figures.map(({ label, value, range }) => `${label.padEnd(width)}  ${value}${range ? ` (${range})` : ''}`),
    ...(fit.doubt ? [t.fit.doubts[fit.doubt]] : []),
    ...fitRemarks(fit, t.fit),
    ...backtestSentences(fit, t.fit),
  ];
}

export const readableFit = ({ apps, unmeasured }: Fit, t: CommandCatalog): string =>
  [
    ...apps.map((fit) => [fit.app, ...linesOf(fit, t)].join('\n  ')),
    ...(unmeasured.length > 0 ? [t.fit.unmeasured(unmeasured)] : []),
  ].join('\n\n');
