import type { Evidence } from '../../analysis/tune-all/evidence';
import type { Review } from '../../analysis/tune-all/review';
import type { Stress, StressTest } from '../../analysis/tune-all/stress';
import { formatDuration } from '../../kube/duration';
import { ENGINE_VERSION } from '../../scenario/scenario';
import { formatDollars, formatNumber } from '../format';
import { escapeMarkdown } from './markdown';
import {
  describeEdits,
  describeRejection,
  describeTest,
  describeTotal,
  describeWarnings,
  titleOfChange,
  type TuneAllText,
} from './tune-all';

/** A cell has one or more lines. */
export interface ReportTable {
  title: string;
  headings: string[];
  rows: string[][][];
  notes: string[];
}

/** The report's words, for the page and for Markdown. */
export interface Report {
  title: string;
  total: string;
  warnings: string[];
  tables: ReportTable[];
  method: string;
  command: string;
}

export const REPORT_FILES = { report: 'report.md', today: 'today.yaml' } as const;

/** A comment or description on GitHub holds 65,536 characters. */
const LONGEST_MARKDOWN = 65_000;

function testLines(stress: Stress, today: Stress, t: TuneAllText): string[] {
  const tests = (Object.keys(stress) as StressTest[]).filter((test) => stress[test]);
  const fails = (test: StressTest): boolean => Boolean(stress[test]?.failedApps.length);
  const held = tests.filter((test) => !fails(test)).map((test) => t.tests[test]);
  return [
    ...tests.filter(fails).map((test) => `${t.tests[test]}: ${describeTest(test, stress, today, t)}`),
    ...(held.length > 0 ? [t.report.holds(held)] : []),
  ];
}

function evidenceRow(
  { app, cpuPerRequestMs, rangeMs, replicasMeanError, cpuErrorPercent }: Evidence,
  { report: t }: TuneAllText,
): string[][] {
  const milliseconds = (value: number): string => `${Number(value.toPrecision(3))}ms`;
  const cost = cpuPerRequestMs === null ? null : milliseconds(cpuPerRequestMs);
  return [
    app,
    cost === null
      ? t.assumed
      : rangeMs
        ? t.fitted(cost, milliseconds(rangeMs[0]), milliseconds(rangeMs[1]))
        : t.stated(cost),
    replicasMeanError === null ? t.notCompared : formatNumber(replicasMeanError),
    cpuErrorPercent === null ? t.notCompared : `${Number(cpuErrorPercent.toFixed(1))}%`,
  ].map((cell) => [cell]);
}

export function reportOf({ name, seconds, pools, skipped, hasOwnChanges, answer }: Review, t: TuneAllText): Report {
  const { report: words } = t;
  const kinds = answer.changes.flatMap((change) => change.kinds);
  const changes: ReportTable = {
    title: words.changes,
    headings: words.changeHeadings,
    rows: answer.changes.map((change) => [
      [`${titleOfChange(change, t)} (${t.step(change.step)})`, ...describeEdits(change, t)],
      [`${change.monthlySaving < 0 ? '−' : ''}${formatDollars(Math.abs(change.monthlySaving))}`],
      [t.risks[change.risk]],
      testLines(change.stress, answer.stressToday, t),
    ]),
    notes: [
      ...(kinds.includes('requests') && kinds.some((kind) => kind === 'machine-type' || kind === 'mode')
        ? [words.order]
        : []),
      ...answer.rejected.map((rejection) => words.leftOut(describeRejection(rejection, t))),
      ...(skipped.length > 0 ? [words.skipped(skipped.map((kind) => t.kinds[kind]))] : []),
    ],
  };
  const evidence: ReportTable = {
    title: words.evidence,
    headings: words.evidenceHeadings,
    rows: answer.evidence.map((each) => evidenceRow(each, t)),
    notes: [
      answer.evidence.some(({ replicasMeanError }) => replicasMeanError !== null) ? words.errors : words.noReplay,
      words.cluster(pools.map((pool) => `${pool.name} (${pool.machineType})`)),
    ],
  };
  const skip = skipped.length > 0 ? ` --skip ${skipped.join()}` : '';
  return {
    title: words.title(name),
    total: describeTotal(answer, t),
    warnings: [...describeWarnings(answer, t), ...(hasOwnChanges ? [words.ownChanges] : [])],
    tables: [changes, evidence],
    method: `${words.simulated(formatDuration(seconds), ENGINE_VERSION)} ${t.method}`,
    command: `scalescope tune ${REPORT_FILES.today} --all --until ${formatDuration(seconds)}${skip}`,
  };
}

function markdownTable({ title, headings, rows, notes }: ReportTable): string[] {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const body = rows.map((row) => line(row.map((cell) => cell.map(escapeMarkdown).join('<br>'))));
  const table = [line(headings), line(headings.map(() => '---')), ...body].join('\n');
  return [`### ${title}`, ...(rows.length > 0 ? [table] : []), ...notes.map(escapeMarkdown)];
}

/** The link is left out if the text would be too long for a pull request. */
export function markdownOf(
  { title, total, warnings, tables, method, command }: Report,
  link: string,
  { report: t }: TuneAllText,
): string {
  const withCheck = (check: string): string =>
    [
      `## ${escapeMarkdown(title)}`,
      `**${escapeMarkdown(total)}**`,
      ...warnings.map((warning) => `> ${escapeMarkdown(warning)}`),
      ...tables.flatMap(markdownTable),
      `### ${t.check}`,
      escapeMarkdown(method),
      check,
      `\`\`\`sh\n${command}\n\`\`\``,
    ].join('\n\n');
  const linked = withCheck(`[${t.openLink}](<${link}>) ${t.orCommand(REPORT_FILES.today)}`);
  return linked.length <= LONGEST_MARKDOWN ? linked : withCheck(t.onlyCommand(REPORT_FILES.today));
}
