import type { Figures } from '../../analysis/figures';
import { meetsGoal, missedParts, type Goal } from '../../analysis/goal';
import type { ReportFinding } from '../../analysis/report';
import { KNOBS, type Choice } from '../../analysis/tune/knobs';
import type { Plan, Point, TestedAssumption, Tuning } from '../../analysis/tune/search';
import { PARAMETERS } from '../../gke/rules';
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

export type FigureName = keyof AnalysisCatalog['analysis']['figures'] & keyof Figures;

export function formatFigure(name: FigureName, value: number, t: AnalysisCatalog): string {
  if (name.startsWith('cost')) return formatCost(value);
  if (name === 'servedPercent') return formatServedShare(value);
  if (name === 'latencyP95Ms') return formatLatency(value);
  return /seconds/i.test(name) ? t.common.span(value) : formatNumber(value);
}

export const HEADLINE_FIGURES = ['cost', 'servedPercent', 'latencyP95Ms'] as const;

export function describeDifference(
  name: FigureName,
  before: number,
  after: number,
  t: AnalysisCatalog,
): { text: string; verdict: 'same' | 'better' | 'worse' } {
  const { compare } = t.analysis;
  if (formatFigure(name, before, t) === formatFigure(name, after, t)) return { text: compare.same, verdict: 'same' };
  const [sign, gap] = [after > before ? '+' : '−', Math.abs(after - before)];
  const amount =
    name === 'servedPercent' ? compare.points(formatNumber(Math.max(0.01, gap))) : formatFigure(name, gap, t);
  const share = name.startsWith('cost') && before > 0 ? ` (${sign}${formatPercent((100 * gap) / before)})` : '';
  const isBetter = name === 'servedPercent' ? after > before : after < before;
  return { text: sign + amount + share, verdict: isBetter ? 'better' : 'worse' };
}

const AMOUNT_FORMATS = { cpuMilli: formatCpu, memoryBytes: formatMemory };

export function describeFinding(finding: ReportFinding, t: AnalysisCatalog): string {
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
  if (missed.length > 0) return tune.missed(missed);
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

export function describeVerdict({ points, recommended }: Tuning, goal: Goal, t: AnalysisCatalog): string {
  const { verdicts } = t.analysis.tune;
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
  // A short run with a spike flatters settings that keep capacity ready.
  const flatters = atEnd > Math.max(0, change) + NOTABLE_COST_PERCENT;
  return flatters ? t.common.sentences([verdict, verdicts.dearerAtEnd(formatPercent(atEnd))]) : verdict;
}

/** The goal, how many runs met it, and what to do if none did. */
export function describeSearch({ points, skipped, recommended }: Tuning, { goal }: Plan, t: AnalysisCatalog): string {
  const { tune } = t.analysis;
  const meeting = points.filter(({ figures }) => meetsGoal(figures, goal)).length;
  return t.common.sentences([
    tune.tally(tune.describeGoal(goal), meeting, points.length),
    ...(skipped > 0 ? [tune.skipped(skipped)] : []),
    ...(recommended === null ? [tune.widen] : []),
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
