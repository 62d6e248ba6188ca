import type { Figures } from '../analysis/figures';
import type { ReportFinding } from '../analysis/report';
import type { World } from '../engine/cluster/world';
import type { Decision } from '../engine/history/decision';
import { runHash } from '../engine/run-hash';
import { seriesOf } from '../engine/views/sample';
import { formatDuration } from '../kube/duration';
import { listObjects } from '../kubectl/objects';
import { runKubectl } from '../kubectl/run';
import type { CommandCatalog } from '../text/command-catalog';
import { describeAssumedUsage, describeFinding } from '../text/explain/analysis';
import { describeBill } from '../text/explain/bill';
import { explain, explanationText } from '../text/explain/explain';
import { formatClock } from '../text/format';
import type { Verdict } from './expectations';
import type { TeachingVerdict } from './teaching';

export interface RunResult {
  name: string;
  world: World;
  summary: Figures;
  findings: ReportFinding[];
  verdicts: Verdict[];
  /** A lesson's checks, a challenge's goals and violations, and names that match nothing. */
  checks: TeachingVerdict[];
  /** Those asked for with `--get`. */
  kinds: string[];
}

const DECISIONS_SHOWN = 20;
const FINDINGS_SHOWN = 10;

function jsonFindings(findings: ReportFinding[], summary: Figures, t: CommandCatalog): object[] {
  const assumed = Object.entries(summary.apps).flatMap(([app, figures]) => {
    const text = describeAssumedUsage([{ apps: { [app]: figures } }], t);
    return text === null ? [] : [{ kind: 'assumedUsage', app, time: 0, text }];
  });
  const entryOf = (finding: ReportFinding): object => {
    const { kind, app, time } = finding;
    return { kind, app, time, text: describeFinding(finding, summary, t) };
  };
  return [...findings.map(entryOf), ...assumed];
}

export function jsonReport(
  { name, world, summary, findings, verdicts, checks, kinds }: RunResult,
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
    bill: describeBill([summary], t),
    findings: jsonFindings(findings, summary, t),
    expectations: verdicts,
    checks: checks.length > 0 ? checks : undefined,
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

const appLines = ({ workloads }: World, { apps }: Figures, t: CommandCatalog): string[] =>
  Object.entries(apps)
    .filter(([app, { servedPercent }]) => workloads.has(app) || servedPercent !== null)
    .map(([app, figures]) => t.input.cli.app(app, workloads.get(app)?.readyPods ?? 0, figures));

function findingLines(findings: ReportFinding[], summary: Figures, t: CommandCatalog): string[] {
  if (findings.length === 0) return [];
  const omitted = findings.length - FINDINGS_SHOWN;
  return [
    t.analysis.report.findings,
    ...findings.slice(0, FINDINGS_SHOWN).map((finding) => `  ${describeFinding(finding, summary, t)}`),
    ...(omitted > 0 ? [t.input.cli.moreFindings(omitted)] : []),
  ];
}

export function readableReport(
  { name, world, summary, findings, verdicts, checks, kinds }: RunResult,
  t: CommandCatalog,
): string {
  const sections = [
    decisionLines(world, t),
    [t.input.cli.summary(name, formatDuration(world.time), summary), ...appLines(world, summary, t)],
    [describeBill([summary], t)],
    [describeAssumedUsage([summary], t) ?? ''],
    findingLines(findings, summary, t),
    ...kinds.map((kind) => [runKubectl(world, `kubectl get ${kind} --all-namespaces`, t).output]),
    [...verdicts, ...checks].map(({ text }) => text),
  ];
  return sections
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
