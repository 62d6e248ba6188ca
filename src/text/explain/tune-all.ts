import type { Edit } from '../../analysis/tune-all/edits';
import type { Rejection } from '../../analysis/tune-all/search';
import type { Stress, StressResult, StressTest } from '../../analysis/tune-all/stress';
import type { Answer } from '../../analysis/tune-all/review';
import type { RankedChange } from '../../analysis/tune-all/tune-all';
import { worseApps } from '../../analysis/tune-all/worse-apps';
import type { tuneAll } from '../en/tune-all';
import { formatDollars, formatServedShare } from '../format';

export type TuneAllText = typeof tuneAll;

const MOST_NAMES = 4;

const someOf = (names: string[]): string =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ` +${names.length - MOST_NAMES}` : '');

export const describeTotal = ({ changes, monthlyCost: { before, after } }: Answer, t: TuneAllText): string =>
  changes.length > 0 ? t.total(formatDollars(before), formatDollars(after)) : t.nothing(formatDollars(before));

export const titleOfChange = ({ kinds }: RankedChange, t: TuneAllText): string =>
  kinds.map((kind) => t.kinds[kind]).join(' + ');

export const describeSaving = ({ monthlySaving }: RankedChange, t: TuneAllText): string =>
  (monthlySaving < 0 ? t.costs : t.saves)(formatDollars(Math.abs(monthlySaving)));

function describeEdit({ setting, from, to }: Edit, t: TuneAllText): string {
  if (setting === 'autoscale-up-to') return t.autoscale(to);
  return setting === 'spot-nodes' ? t.spotPool(to) : `${t.settings[setting]} ${from} → ${to}`;
}

/** One line for each app or pool. */
export const describeEdits = ({ edits }: RankedChange, t: TuneAllText): string[] =>
  [...new Set(edits.map(({ name }) => name))].map((name) => {
    const own = edits.filter((edit) => edit.name === name).map((edit) => describeEdit(edit, t));
    return `${name || t.cluster}: ${own.join(', ')}`;
  });

export function describeTest(test: StressTest, stress: Stress, today: Stress, t: TuneAllText): string {
  const [result, before] = [stress[test], today[test]];
  if (!result) return t.notTested[test];
  if (result.failedApps.length === 0) return t.holds;
  const share = ({ servedByApp }: StressResult, app: string): string => formatServedShare(servedByApp[app] ?? 0);
  const worse = worseApps(before, result).map((app) =>
    before?.failedApps.includes(app)
      ? `${app} (${share(before, app)} → ${share(result, app)})`
      : `${app} (${share(result, app)})`,
  );
  const comparison = before?.failedApps.length
    ? [
        t.todayFails(formatServedShare(before.servedPercent)),
        ...(worse.length > 0 ? [t.worse(someOf(worse))] : []),
      ].join(' ')
    : t.todayHolds;
  return `${t.fails(someOf(result.failedApps), formatServedShare(result.servedPercent))} ${comparison}`;
}

export const describeRejection = ({ kind, reason, monthlyCost }: Rejection, t: TuneAllText): string =>
  `${t.kinds[kind]}: ${t.reasons[reason]}${monthlyCost === null ? '' : ` ${t.wouldCost(formatDollars(monthlyCost))}`}`;

export const describeWarnings = ({ unmet, unmeasured, hasOneZone, assumedPools }: Answer, t: TuneAllText): string[] => [
  ...(assumedPools.length > 0 ? [t.assumedPools(someOf(assumedPools))] : []),
  ...(unmet.length > 0 ? [t.unmet(someOf(unmet.map(({ series, summary }) => series ?? summary ?? '')))] : []),
  ...(unmeasured.length > 0 ? [t.unmeasured(someOf(unmeasured))] : []),
  ...(hasOneZone ? [t.oneZone] : []),
];
