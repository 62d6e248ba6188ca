import { trackFigures } from '../analysis/figures';
import { DEFAULT_GOAL } from '../analysis/goal';
import { trackFindings } from '../analysis/report';
import { runWatched } from '../analysis/watch';
import { startRun } from '../engine/simulation';
import { toSeconds } from '../kube/duration';
import { isKnownKind, RESOURCES, usualName } from '../kubectl/kinds';
import { wholeSecondsField } from '../scenario/fields';
import { playedThrough, withSolution } from '../scenario/lesson/script';
import { unknownValue } from '../scenario/problem';
import { checkAgainst } from '../scenario/schema/prune';
import type { CommandCatalog } from '../text/command-catalog';
import { describeCause } from '../text/explain/input';
import { CommandError, EXIT } from './errors';
import { runAndJudge } from './expectations';
import { readInput } from './inputs';
import { parseArguments } from './options';
import { jsonReport, readableReport } from './report';
import { judgeTeaching } from './teaching';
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
  const kinds = parseKinds(options.get('get') ?? [], t);
  const { scenario: written, time } = await readInput({ operands, options }, t);
  if (options.has('solution') && !written.challenge?.solution) throw new CommandError(t.lessons.cli.noSolution);
  const scenario = options.has('solution') ? withSolution(written) : playedThrough(written);

  const world = startRun(scenario, Infinity);
  const figures = trackFigures(world, DEFAULT_GOAL.latencyP95Ms);
  const findings = options.has('json') ? null : trackFindings(world);
  const watchers = findings ? [figures, findings] : [figures];
  const runTo = (duration: number): void => runWatched(world, { ...scenario, duration }, watchers);
  const expectations = scenario.expect.filter(({ at }) => at <= (until ?? Infinity));
  // The page plays on past a scenario's end, so a link can show a later moment.
  const verdicts = runAndJudge(world, runTo, expectations, until ?? Math.max(scenario.duration, time), t);

  const teaching = judgeTeaching(scenario, until, t);

  const outcome = { name: scenario.name, world, summary: figures.read(), verdicts, teaching, kinds };
  if (findings) print(readableReport(outcome, findings.read(), t));
  else printJson(jsonReport(outcome, t));
  for (const { text } of [...verdicts, ...teaching].filter(({ holds }) => !holds)) {
    printError(text);
    process.exitCode = EXIT.expectationFailed;
  }
}
