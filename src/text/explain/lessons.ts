import { toSeconds } from '../../kube/duration';
import type { Bounds } from '../../scenario/bounds';
import type { Goal } from '../../scenario/lesson/challenge';
import type { CheckResult, GoalResult } from '../../scenario/lesson/results';
import { wordsIn } from '../../scenario/lesson/words';
import { splitResultName, unitOfSeries, type SeriesUnit } from '../../scenario/result-names';
import type { Catalog } from '../catalog';
import { formatClock, formatLatency, formatNumber } from '../format';

/** A short run costs cents, and the difference between two of them less. */
const formatSmallDollars = (amount: number): string => `$${amount.toFixed(amount < 1 ? 3 : 2)}`;

/** Rounded down, so that a run with failures never reads as 100%. */
const formatShare = (percent: number): string => `${Math.floor(percent * 10 + 1e-6) / 10}%`;

const UNIT_FORMATS: Record<SeriesUnit, (value: number) => string> = {
  count: formatNumber,
  rate: formatNumber,
  metric: formatNumber,
  percent: formatShare,
  milliseconds: formatLatency,
  dollars: formatSmallDollars,
  millicores: (value) => `${Math.round(value)}m`,
  mebibytes: (value) => `${Math.round(value)}Mi`,
};

export const formatSeriesValue = (series: string, value: number): string =>
  UNIT_FORMATS[unitOfSeries(series) ?? 'count'](value);

/** A series with no label in the catalog is shown by its name. */
export function describeSeries(series: string, t: Catalog): string {
  const { measure, owner } = splitResultName(series);
  const label = Object.entries(t.lessons.series).find(([key]) => key === measure)?.[1];
  if (label === undefined) return series;
  return owner === '' ? label : t.lessons.seriesOf(label, owner);
}

function describeBounds({ equals, atLeast, atMost }: Bounds, series: string, t: Catalog): string {
  const { bounds } = t.lessons;
  const format = (value: number): string => formatSeriesValue(series, value);
  if (equals !== undefined) return format(equals);
  if (atLeast === undefined) return bounds.atMost(format(atMost ?? 0));
  return atMost === undefined ? bounds.atLeast(format(atLeast)) : bounds.between(format(atLeast), format(atMost));
}

export function describeCheck({ check, holds, value }: CheckResult, t: Catalog): string {
  const { checks } = t.lessons;
  const { series, reason, kubectl, shows, lacks = '' } = check;
  if (reason !== undefined) return checks.reason(reason, holds);
  if (series === undefined) return checks.output(`kubectl ${kubectl}`, shows ?? lacks, holds === (shows !== undefined));
  const seen = checks.value(
    describeSeries(series, t),
    value === null ? checks.noValue : formatSeriesValue(series, value),
  );
  return holds ? seen : checks.unexpected(seen, describeBounds(check, series, t));
}

function describeAim(goal: Goal, t: Catalog): string {
  const { goals } = t.lessons;
  const { served, latencyMs, cost, series = '' } = goal;
  if (goal.kubectl !== undefined) return t.lessons.checks.output(`kubectl ${goal.kubectl}`, goal.shows ?? '', true);
  if (served !== undefined) return goals.served(`${served}%`);
  if (latencyMs !== undefined) return goals.latency(formatLatency(latencyMs));
  if (cost !== undefined) return goals.cost(formatSmallDollars(cost));
  return goals.series(describeSeries(series, t), describeBounds(goal, series, t));
}

export function describeGoal(goal: Goal, t: Catalog): string {
  const { goals, language } = t.lessons;
  if (goal.say !== undefined) return wordsIn(goal.say, language);
  const from = toSeconds(goal.from ?? 0);
  const aim =
    goal.until === undefined
      ? describeAim(goal, t)
      : goals.until(describeAim(goal, t), formatClock(toSeconds(goal.until)));
  return from > 0 ? goals.from(aim, formatClock(from)) : aim;
}

export function describeGoalResult({ goal, holds, value, at }: GoalResult, t: Catalog): string {
  const { goals, checks, challenge } = t.lessons;
  if (goal.kubectl !== undefined) return holds ? challenge.met : challenge.missed;
  const series =
    goal.series ?? (goal.served !== undefined ? 'servedPercent' : goal.cost !== undefined ? 'cost' : 'latencyMs');
  const text = value === null ? checks.noValue : formatSeriesValue(series, value);
  return at === null || holds ? text : goals.seenAt(text, formatClock(at));
}
