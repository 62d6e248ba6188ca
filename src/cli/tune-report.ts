import { appsMissingGoal, missedParts } from '../analysis/goal';
import { byCost } from '../analysis/tune/frontier';
import type { Plan, Point, Tuning } from '../analysis/tune/search';
import { formatDuration } from '../kube/duration';
import { formatTable } from '../kubectl/printers';
import type { CommandCatalog } from '../text/command-catalog';
import {
  describeAssumption,
  describeChoice,
  describeSearch,
  describeStanding,
  describeVerdict,
  formatShown,
  HEADLINE_FIGURES,
  roleOf,
} from '../text/explain/analysis';

export function jsonTuning(
  { study, goal, axes, current }: Plan,
  tuning: Tuning,
  t: CommandCatalog,
): Record<string, unknown> {
  const { points, frontier, recommended, best, combinations, skipped, assumptions, unmeasured } = tuning;
  const candidateOf = ({ id, choice, figures, rechecks }: Point): object => ({
    id,
    changes: choice,
    missed: missedParts(figures, goal),
    missedBy: appsMissingGoal(figures, goal),
    figures,
    rechecks,
  });
  return {
    name: study.scenario.name,
    time: study.scenario.duration,
    app: study.app,
    pool: study.pool,
    goal,
    current,
    varied: Object.fromEntries(axes.map(({ knob, values }) => [knob, values])),
    verdict: describeVerdict(tuning, goal, t),
    recommended,
    best,
    frontier,
    combinations,
    skipped,
    assumptions,
    unmeasured,
    candidates: points.toSorted((first, second) => first.id - second.id).map(candidateOf),
  };
}

function tableOf(tuning: Tuning, { goal }: Plan, t: CommandCatalog): string {
  const { tune, figures } = t.analysis;
  const rows = tuning.points
    .filter((point) => roleOf(point, tuning) !== 'other')
    .toSorted(byCost)
    .map((point) => [
      tune.roles[roleOf(point, tuning)],
      ...HEADLINE_FIGURES.map((name) => formatShown(point.figures, name, t)),
      describeStanding(point, goal, t),
      describeChoice(point.choice, t),
    ]);
  return formatTable([
    [' ', ...HEADLINE_FIGURES.map((name) => figures[name]), tune.columns.goal, tune.columns.changes],
    ...rows,
  ]);
}

export function readableTuning(plan: Plan, tuning: Tuning, t: CommandCatalog): string {
  const { tune, tuneCommand } = t.analysis;
  const { study, goal, axes, current } = plan;
  const sections = [
    [
      tuneCommand.heading(study.app, study.scenario.name, formatDuration(study.scenario.duration)),
      ...axes.map(({ knob, values }) => tuneCommand.varied(knob, values, current[knob] ?? '')),
    ],
    [describeVerdict(tuning, goal, t), describeSearch(tuning, plan, t)],
    [tableOf(tuning, plan, t)],
    [
      tune.assumptions.title,
      tune.assumptions.help,
      ...tuning.assumptions.map((assumption) => `  ${describeAssumption(assumption, t)}`),
      tune.assumptions.behavior,
    ],
  ];
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}
