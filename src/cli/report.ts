import type { Figures } from '../analysis/figures';
import type { ReportFinding } from '../analysis/report';
import type { World } from '../engine/cluster/world';
import type { Decision } from '../engine/history/decision';
import { runHash } from '../engine/run-hash';
import { presentValues, seriesOf } from '../engine/views/sample';
import { formatDuration } from '../kube/duration';
import { listObjects } from '../kubectl/objects';
import { runKubectl } from '../kubectl/run';
import type { CommandCatalog } from '../text/command-catalog';
import { describeFinding } from '../text/explain/analysis';
import { explain, explanationText } from '../text/explain/explain';
import { formatClock } from '../text/format';
import type { Verdict } from './expectations';
import type { TeachingVerdict } from './teaching';

export interface Outcome {
  name: string;
  world: World;
  summary: Figures;
  verdicts: Verdict[];
  /** A lesson's checks, or a challenge's goals and fouls. */
  teaching: TeachingVerdict[];
  /** Those asked for with `--get`. */
  kinds: string[];
}

const DECISIONS_SHOWN = 20;
const FINDINGS_SHOWN = 10;

export function jsonReport(
  { name, world, summary, verdicts, teaching, kinds }: Outcome,
  t: CommandCatalog,
): Record<string, unknown> {
  const { decisions, events, visibility } = world.history;
  const entryOf = (decision: Decision): object => {
    const { time, controller, subject, reason, acted, count, lastTime } = decision;
    const object = subject.name ? `${subject.kind}/${subject.name}` : subject.kind;
    return { time, controller, object, reason, text: explanationText(decision, t), acted, count, lastTime };
  };
  return {
    name,
    time: world.time,
    runHash: runHash(world),
    summary,
    expectations: verdicts,
    checks: teaching.length > 0 ? teaching : undefined,
    series: seriesOf(world),
    events,
    decisions: decisions.map(entryOf),
    visibility: visibility.map(({ payload }) => payload),
    objects: kinds.length > 0 ? listObjects(world, kinds) : undefined,
  };
}

function decisionLines(world: World, t: CommandCatalog): string[] {
  const { decisions } = world.history;
  const line = (decision: Decision): string =>
    `${formatClock(decision.time).padStart(9)}  ${t.common.controllers[decision.controller].padEnd(5)} ${explain(decision, t).sentence}`;
  const omitted = decisions.length - DECISIONS_SHOWN;
  return [
    ...(omitted > 0 ? [t.input.cli.earlierDecisions(omitted)] : []),
    ...decisions.slice(-DECISIONS_SHOWN).map(line),
  ];
}

function appLines(world: World, t: CommandCatalog): string[] {
  const values = presentValues(world);
  return [...world.workloads.values()]
    .filter(({ system }) => !system)
    .map(({ app, readyPods }) => t.input.cli.app(app, readyPods, values.get(`pendingPods/${app}`) ?? 0));
}

function findingLines(findings: ReportFinding[], t: CommandCatalog): string[] {
  if (findings.length === 0) return [];
  const omitted = findings.length - FINDINGS_SHOWN;
  return [
    t.analysis.report.findings,
    ...findings.slice(0, FINDINGS_SHOWN).map((finding) => `  ${describeFinding(finding, t)}`),
    ...(omitted > 0 ? [t.input.cli.moreFindings(omitted)] : []),
  ];
}

export function readableReport(
  { name, world, summary, verdicts, teaching, kinds }: Outcome,
  findings: ReportFinding[],
  t: CommandCatalog,
): string {
  const sections = [
    decisionLines(world, t),
    [t.input.cli.summary(name, formatDuration(world.time), summary), ...appLines(world, t)],
    findingLines(findings, t),
    ...kinds.map((kind) => [runKubectl(world, `kubectl get ${kind} --all-namespaces`, t).output]),
    [...verdicts, ...teaching].map(({ text }) => text),
  ];
  return sections
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
