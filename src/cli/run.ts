import { trackFigures } from '../analysis/figures';
import { DEFAULT_GOAL } from '../analysis/goal';
import { trackFindings } from '../analysis/report';
import { startRun } from '../engine/simulation';
import { checkExpectations } from '../analysis/expectations';
import { toSeconds } from '../kube/duration';
import { wholeSecondsField } from '../kube/schema/fields';
import { unknownValue } from '../kube/schema/problem';
import { checkAgainst } from '../kube/schema/prune';
import { isKnownKind, RESOURCES, usualName } from '../kubectl/kinds';
import { playedThrough, withSolution } from '../scenario/lesson/script';
import { decodeLink, encodeLink } from '../scenario/link';
import type { CommandCatalog } from '../text/command-catalog';
import { describeCause } from '../text/explain/input';
import { CommandError, EXIT } from './errors';
import { wordVerdict } from './expectations';
import { exportRun, prepareExport, writeExport } from './export-files';
import { readInput } from './inputs';
import { readBase } from './link';
import { markdownReport } from './markdown-report';
import { missedTargets, misspeltNames } from './misspelt-names';
import { parseArguments } from './options';
import { jsonReport, readableReport } from './report';
import { gradeTeaching } from './teaching';
import { print, printError, printJson } from './terminal';
import { TRAFFIC_OPTIONS } from './traffic-options';
import { USAGE_OPTIONS } from './usage-options';

export function parseUntil(text: string, t: CommandCatalog): number {
  const checked = checkAgainst(wholeSecondsField, /^\d+$/.test(text) ? Number(text) : text);
  if (checked.ok) return toSeconds(checked.value);
  throw new CommandError(`--until: ${checked.problems.map((problem) => describeCause(problem, t)).join(' ')}`);
}

function parseKinds(lists: string[], t: CommandCatalog): string[] {
  const kinds = lists.flatMap((list) => list.split(',')).map((kind) => kind.trim());
  const unknown = kinds.find((kind) => !isKnownKind(kind));
  if (unknown === undefined) return kinds;
  throw new CommandError(`--get: ${describeCause(unknownValue(unknown, RESOURCES.map(usualName)), t)}`);
}

export async function runCommand(args: string[], t: CommandCatalog): Promise<void> {
  const { operands, options } = parseArguments(
    args,
    {
      until: 'string',
      get: 'string',
      json: 'boolean',
      markdown: 'boolean',
      base: 'string',
      export: 'string',
      strict: 'boolean',
      ...TRAFFIC_OPTIONS,
      ...USAGE_OPTIONS,
      solution: 'boolean',
    },
    t,
  );
  const until = options
    .get('until')
    ?.map((text) => parseUntil(text, t))
    .at(-1);
  if (options.has('markdown') && options.has('json')) throw new CommandError(t.input.cli.markdown.notWithJson);
  const base = readBase(options, t);
  const kinds = parseKinds(options.get('get') ?? [], t);
  const directory = options.get('export')?.at(-1);
  prepareExport(directory, t);
  const { scenario: written, time, origin, notes } = await readInput({ operands, options }, t);
  if (options.has('solution') && !written.challenge?.solution) throw new CommandError(t.lessons.cli.noSolution);
  const scenario = options.has('solution') ? withSolution(written) : playedThrough(written);

  const world = startRun(scenario, Infinity);
  const [figures, findings] = [trackFigures(world, DEFAULT_GOAL.latencyP95Ms), trackFindings(world)];
  // The page plays on past a scenario's end, so a link can show a later moment.
  const duration = until ?? Math.max(scenario.duration, time);
  const checkOptions = { figures, watchers: [findings], isCutShort: until !== undefined };
  const results = checkExpectations(world, { ...scenario, duration }, checkOptions);
  const summary = figures.read();
  const verdicts = results.map((result) => wordVerdict(result, world, summary, t));

  // A lesson's or a challenge's script may name what its learner has since removed.
  const missed = scenario.lesson || scenario.challenge ? [] : missedTargets(world, t);
  if (options.has('strict') && missed.length > 0)
    throw new CommandError(t.common.sentences([...missed, t.input.cli.strictMisspelling]));
  const taught = gradeTeaching(scenario, until, t);
  const causes = scenario.expect.length + taught.length > 0 ? [...misspeltNames(notes, t), ...missed] : [];
  const checks = [...taught, ...causes.map((cause) => ({ holds: false, text: t.input.cli.misspelt(cause) }))];

  const outcome = { name: scenario.name, world, summary, findings: findings.read(), verdicts, checks, kinds };
  const linkTo = (moment: number): string | null => {
    const url = new URL(base);
    // The measurements are of other settings, and would double the link.
    url.hash = encodeLink({ scenario: { ...scenario, measured: undefined }, time: moment });
    return decodeLink(url.hash).ok ? url.href : null;
  };
  if (options.has('json')) printJson(jsonReport(outcome, t));
  else if (options.has('markdown'))
    print(markdownReport({ ...outcome, seconds: world.time, cost: summary.cost, linkTo }, t));
  else print(readableReport(outcome, t));
  if (directory !== undefined) writeExport(directory, exportRun(scenario, origin ?? null, world), t);
  for (const { text } of [...verdicts, ...checks].filter(({ holds }) => !holds)) {
    printError(text);
    process.exitCode = EXIT.expectationFailed;
  }
}
