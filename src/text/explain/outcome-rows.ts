import type { Pair } from '../../analysis/compare';
import type { Figures } from '../../analysis/figures';
import { ownField } from '../../kube/schema/plain-data';
import type { AnalysisCatalog } from '../analysis-catalog';
import { describeDifference, servesSeveral, shownFigure, type FigureName } from './analysis';

interface OutcomeRow {
  name: FigureName;
  /** Null for the run as a whole. */
  app: string | null;
  label: string;
  values: Pair<number | null>;
}

const ROWS: FigureName[] = [
  'cost',
  'costPerHour',
  'servedPercent',
  'requestsFailed',
  'latencyP95Ms',
  'secondsOverLatencyGoal',
  'pendingPodSeconds',
  'longestWaitSeconds',
  'evictions',
  'oomKills',
];
const MOST_APP_ROWS = 4;

/** The apps whose figure differs, those that lose most first. */
function appRows(name: 'servedPercent' | 'latencyP95Ms', sides: Pair<Figures>, t: AnalysisCatalog): OutcomeRow[] {
  const valueOf = ({ apps }: Figures, app: string): number | null => {
    const own = ownField(apps, app);
    return !own || own.servedPercent === null ? null : own[name];
  };
  // An app that has requests in only one run comes first of all.
  const lossOf = ({ values: { baseline, current } }: OutcomeRow): number =>
    baseline === null || current === null
      ? Number.MAX_VALUE
      : (current - baseline) * (name === 'servedPercent' ? -1 : 1);
  return Object.keys({ ...sides.baseline.apps, ...sides.current.apps })
    .map((app) => ({
      name,
      app,
      label: app,
      values: { baseline: valueOf(sides.baseline, app), current: valueOf(sides.current, app) },
    }))
    .filter(
      ({ values }) => describeDifference(name, values.baseline, values.current, t).text !== t.analysis.compare.same,
    )
    .toSorted((first, second) => lossOf(second) - lossOf(first))
    .slice(0, MOST_APP_ROWS);
}

/** The rows of a comparison's outcome. One app's gain must not hide another's loss, so each has a row of its own. */
export function outcomeRows(comparison: Pair<{ figures: Figures }>, t: AnalysisCatalog): OutcomeRow[] {
  const [baseline, current] = [comparison.baseline.figures, comparison.current.figures];
  const isSeveral = servesSeveral(baseline) || servesSeveral(current);
  return ROWS.flatMap((name) => {
    const values = { baseline: shownFigure(baseline, name), current: shownFigure(current, name) };
    const row = { name, app: null, label: t.analysis.figures[name], values };
    if (!isSeveral || (name !== 'servedPercent' && name !== 'latencyP95Ms')) return [row];
    return [{ ...row, label: t.analysis.worstApp(row.label) }, ...appRows(name, { baseline, current }, t)];
  });
}
