import type { Figures } from '../../analysis/figures';
import { appsMissingGoal, meetsGoal, missedParts, worstFigure, type Goal } from '../../analysis/goal';
import type { ReportFinding } from '../../analysis/report';
import { KNOBS, type Choice } from '../../analysis/tune/knobs';
import type { Plan, Point, TestedAssumption, Tuning } from '../../analysis/tune/search';
import { PARAMETERS } from '../../gke/rules';
import { ownField } from '../../kube/schema/plain-data';
import type { AnalysisCatalog } from '../analysis-catalog';
import {
  formatCost,
  formatCpu,
  formatLatency,
  formatMemory,
  formatNumber,
  formatPercent,
  formatServedShare,
} from '../format';
import { describeBottleneck } from './world-calls';

export type FigureName = keyof AnalysisCatalog['analysis']['figures'] & keyof Figures;

export function formatFigure(name: FigureName, value: number | null, t: AnalysisCatalog): string {
  if (value === null) return t.analysis.noRequests;
  if (name.startsWith('cost')) return formatCost(value);
  if (name === 'servedPercent') return formatServedShare(value);
  if (name === 'latencyP95Ms') return formatLatency(value);
  return /seconds/i.test(name) ? t.common.span(value) : formatNumber(value);
}

/** The served share and p95 are those of the worst app. Both are null if no request was made. */
export function shownFigure(figures: Figures, name: FigureName): number | null {
  if (name !== 'servedPercent' && name !== 'latencyP95Ms') return figures[name];
  return figures.servedPercent === null ? null : worstFigure(figures, name);
}

export const formatShown = (figures: Figures, name: FigureName, t: AnalysisCatalog): string =>
  formatFigure(name, shownFigure(figures, name), t);

export const servesSeveral = ({ apps }: Figures): boolean =>
  Object.values(apps).filter(({ servedPercent }) => servedPercent !== null).length > 1;

const MOST_APPS_NAMED = 3;

function nameApps(apps: string[], t: AnalysisCatalog): string {
  const others = apps.length - MOST_APPS_NAMED;
  return t.analysis.apps(apps.slice(0, MOST_APPS_NAMED), Math.max(0, others));
}

/** What was assumed in these runs, and what to import instead; null if nothing was. */
export function describeAssumedUsage(runs: Pick<Figures, 'apps'>[], t: AnalysisCatalog): string | null {
  const entries = runs.flatMap(({ apps }) => Object.entries(apps)).filter(([, { assumed }]) => assumed.length > 0);
  if (entries.length === 0) return null;
  const { note, remedy } = t.analysis.assumedUsage;
  const parts = [...new Set(entries.flatMap(([, { assumed }]) => assumed))];
  const apps = [...new Set(entries.map(([app]) => app))];
  return t.common.sentences([note(nameApps(apps, t), parts), remedy(parts)]);
}

export const HEADLINE_FIGURES = ['cost', 'servedPercent', 'latencyP95Ms'] as const;

export function describeDifference(
  name: FigureName,
  before: number | null,
  after: number | null,
  t: AnalysisCatalog,
): { text: string; verdict: 'same' | 'better' | 'worse' } {
  const { compare } = t.analysis;
  if (formatFigure(name, before, t) === formatFigure(name, after, t)) return { text: compare.same, verdict: 'same' };
  if (before === null || after === null) return { text: '–', verdict: 'same' };
  const [sign, gap] = [after > before ? '+' : '−', Math.abs(after - before)];
  const amount =
    name === 'servedPercent' ? compare.points(formatNumber(Math.max(0.01, gap))) : formatFigure(name, gap, t);
  const share = name.startsWith('cost') && before > 0 ? ` (${sign}${formatPercent((100 * gap) / before)})` : '';
  const isBetter = name === 'servedPercent' ? after > before : after < before;
  return { text: sign + amount + share, verdict: isBetter ? 'better' : 'worse' };
}

const AMOUNT_FORMATS = { cpuMilli: formatCpu, memoryBytes: formatMemory };

function findingSentence(finding: ReportFinding, t: AnalysisCatalog): string {
  const { report } = t.analysis;
  switch (finding.kind) {
    case 'lostRequests':
      return report.loss(
        finding.app,
        finding.requests,
        report.lossCauses[finding.cause](finding.replicas),
        finding.seconds,
      );
    case 'pinnedNodes': {
      const blocker = report.blockers[finding.reason](finding.app, finding.budget);
      return report.pinned(blocker, finding.nodes, finding.seconds, formatCost(finding.cost), finding.varied);
    }
    case 'overRequested': {
      const { app, resource, requested, used } = finding;
      const format = AMOUNT_FORMATS[resource];
      return report.overRequested(app, report.usage.resources[resource], format(requested), format(used));
    }
    default:
      return report[finding.kind](finding.app, finding.amount);
  }
}

export function describeFinding(finding: ReportFinding, { apps }: Figures, t: AnalysisCatalog): string {
  const assumed = ownField(apps, finding.app)?.assumed ?? [];
  const restsOnIt =
    finding.kind === 'lostRequests' ? assumed.length > 0 : finding.kind === 'oomKills' && assumed.includes('memory');
  const bottleneck = finding.kind === 'lostRequests' && finding.bottleneck;
  return t.common.sentences([
    findingSentence(finding, t),
    ...(finding.kind === 'lostRequests' && finding.countsRetries ? [t.world.calls.countsRetries] : []),
    ...(bottleneck ? [describeBottleneck(finding.app, bottleneck, t)] : []),
    ...(restsOnIt ? [t.analysis.assumedUsage.restsOnIt] : []),
  ]);
}

export function describeChoice(choice: Choice, t: AnalysisCatalog): string {
  const { knobs, noChanges } = t.analysis.tune;
  return (
    t.common.enumerated(
      KNOBS.flatMap((knob) => (choice[knob] === undefined ? [] : `${knobs[knob].label} ${choice[knob]}`)),
    ) || noChanges
  );
}

/** Whether the candidate meets the goal, on how many seeds, or what it misses. */
export function describeStanding({ figures, rechecks }: Point, goal: Goal, t: AnalysisCatalog): string {
  const { tune } = t.analysis;
  const missed = missedParts(figures, goal);
  const apps = Object.keys(figures.apps).length > 1 ? appsMissingGoal(figures, goal) : [];
  if (missed.length > 0) return tune.missed(missed, apps.length > 0 ? nameApps(apps, t) : null);
  const runs = [figures, ...rechecks];
  return rechecks.length === 0 ? tune.met : tune.seeds(runs.filter((run) => meetsGoal(run, goal)).length, runs.length);
}

export function roleOf(
  { id }: Point,
  { recommended, best, frontier }: Tuning,
): keyof AnalysisCatalog['analysis']['tune']['roles'] {
  if (id === 0) return 'present';
  if (id === best) return recommended === null ? 'nearest' : 'recommended';
  return frontier.includes(id) ? 'frontier' : 'other';
}

const NOTABLE_COST_PERCENT = 10;

export function describeVerdict(
  { points, recommended, unmeasured, blocked }: Tuning,
  goal: Goal,
  t: AnalysisCatalog,
): string {
  const { verdicts } = t.analysis.tune;
  if (unmeasured.length > 0)
    return t.common.sentences([verdicts.unmeasured(unmeasured), t.analysis.assumedUsage.remedy(unmeasured)]);
  if (blocked) return t.common.sentences([verdicts.none, describeBottleneck(blocked.app, blocked.by, t)]);
  if (recommended === null)
    return points.some(({ figures }) => meetsGoal(figures, goal)) ? verdicts.unsteady : verdicts.none;
  if (recommended === 0) return verdicts.keep;
  const [before, after] = [0, recommended].map((wanted) => points.find(({ id }) => id === wanted)?.figures);
  const changeIn = (name: 'cost' | 'costPerHour'): number =>
    before && after && before[name] > 0 ? 100 * (after[name] / before[name] - 1) : 0;
  const [change, atEnd] = [changeIn('cost'), changeIn('costPerHour')];
  const verdict =
    Math.abs(change) < 0.5
      ? verdicts.sameCost
      : (change < 0 ? verdicts.cheaper : verdicts.dearer)(formatPercent(Math.abs(change)));
  // A short run with a spike favours settings that keep spare capacity.
  const flatters = atEnd > Math.max(0, change) + NOTABLE_COST_PERCENT;
  return flatters ? t.common.sentences([verdict, verdicts.dearerAtEnd(formatPercent(atEnd))]) : verdict;
}

/** The goal, how many runs met it, and what to do if none did. */
export function describeSearch(
  { points, skipped, recommended, unmeasured, blocked }: Tuning,
  { goal }: Plan,
  t: AnalysisCatalog,
): string {
  const { tune } = t.analysis;
  const meeting = points.filter(({ figures }) => meetsGoal(figures, goal)).length;
  const runs = points.filter(({ id }) => id === 0).map(({ figures }) => figures);
  const assumed = unmeasured.length === 0 ? describeAssumedUsage(runs, t) : null;
  return t.common.sentences([
    tune.tally(tune.describeGoal(goal), meeting, points.length),
    ...(skipped > 0 ? [tune.skipped(skipped)] : []),
    ...(recommended === null && !blocked ? [tune.widen] : []),
    ...(runs.some(({ servedPercent }) => servedPercent === null) ? [tune.noRequests] : []),
    ...(assumed ? [assumed] : []),
  ]);
}

export function describeAssumption(
  { name, value, alternatives, breaksAt }: TestedAssumption,
  t: AnalysisCatalog,
): string {
  const { assumptions } = t.analysis.tune;
  const parameter = PARAMETERS[name];
  const unit = parameter.type === 'number' ? parameter.unit : null;
  const format = (each: TestedAssumption['value']): string => {
    if (typeof each === 'boolean') return each ? assumptions.on : assumptions.off;
    if (typeof each === 'string') return each;
    return unit === 'seconds' ? t.common.span(each) : unit === 'ratio' ? formatPercent(100 * each) : formatNumber(each);
  };
  const { label } = { ...t.world.parameters, ...t.hpa.parameters, ...t.vpa.parameters, ...t.ca.parameters }[name];
  const test =
    breaksAt.length > 0 ? assumptions.breaks(breaksAt.map(format)) : assumptions.holds(alternatives.map(format));
  return assumptions.line(label, format(value), alternatives.length > 0 ? test : null);
}
