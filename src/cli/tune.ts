import { setImmediate as nextTurn } from 'node:timers/promises';
import { DEFAULT_GOAL, GOAL_PARTS, parseGoalPart, type Goal, type GoalPart } from '../analysis/goal';
import { naturalLength } from '../analysis/run-length';
import { DEFAULT_CANDIDATES, MAX_CANDIDATES } from '../analysis/tune/grid';
import { parseValues, type Axis } from '../analysis/tune/knobs';
import { planFor, search, type Plan, type Tuning } from '../analysis/tune/search';
import { buildCandidate } from '../analysis/tune/settled-start';
import { runTrial, surveyScenario, type Survey, type TunableApp } from '../analysis/tune/trials';
import { encodeReview } from '../analysis/tune-all/review';
import { tuneAll } from '../analysis/tune-all/tune-all';
import { configurationOf, exportConfiguration } from '../kubectl/export';
import { originOf } from '../kubectl/export-origin';
import { shipmentOf } from '../kubectl/export-tuning';
import type { Scenario } from '../scenario/scenario';
import { writeScenario } from '../scenario/write';
import type { CommandCatalog } from '../text/command-catalog';
import { markdownOf, REPORT_FILES, reportOf } from '../text/explain/review';
import { formatPercent } from '../text/format';
import { CommandError, EXIT } from './errors';
import { prepareExport, writeExport } from './export-files';
import { readInput } from './inputs';
import { readBase } from './link';
import { misspeltNames } from './misspelt-names';
import { parseArguments, type Arguments, type OptionTypes } from './options';
import { refuseIfTaken, writeScenarioFile } from './out-file';
import { parseUntil } from './run';
import { print, printError, printJson } from './terminal';
import { TRAFFIC_OPTIONS } from './traffic-options';
import { expectationsUntil, jsonClusterTuning, readableClusterTuning, readSkipped } from './tune-all';
import { jsonTuning, readableTuning } from './tune-report';
import { USAGE_OPTIONS } from './usage-options';

const GOAL_OPTIONS: Record<GoalPart, string> = {
  servedPercent: 'served',
  latencyP95Ms: 'p95',
  longestWaitSeconds: 'max-wait',
};
const FOR_ONE_WORKLOAD = [...Object.values(GOAL_OPTIONS), 'workload', 'vary', 'candidates'];
const WITH_VALUE = [...FOR_ONE_WORKLOAD, 'until', 'out', 'skip', 'export', 'base'];
const FOR_ALL = ['skip', 'markdown', 'link', 'base'];
const OUTPUTS = ['json', 'markdown', 'link'];
const OPTIONS: OptionTypes = {
  ...Object.fromEntries(WITH_VALUE.map((name) => [name, 'string'])),
  all: 'boolean',
  markdown: 'boolean',
  link: 'boolean',
  json: 'boolean',
  strict: 'boolean',
  ...TRAFFIC_OPTIONS,
  ...USAGE_OPTIONS,
};

function readGoal(options: Arguments['options'], t: CommandCatalog): Goal {
  const goal = { ...DEFAULT_GOAL };
  for (const part of GOAL_PARTS) {
    const text = options.get(GOAL_OPTIONS[part])?.at(-1);
    const value = text === undefined ? goal[part] : parseGoalPart(part, text);
    if (value === null) throw new CommandError(`--${GOAL_OPTIONS[part]}: ${t.analysis.badGoal[part]}`);
    goal[part] = value;
  }
  return goal;
}

function readLimit(text: string | undefined, t: CommandCatalog): number {
  const limit = Number(text ?? DEFAULT_CANDIDATES);
  if (Number.isInteger(limit) && limit >= 1 && limit <= MAX_CANDIDATES) return limit;
  throw new CommandError(`--candidates: ${t.analysis.tuneCommand.badCandidates(MAX_CANDIDATES)}`);
}

function chooseApp({ apps }: Survey, name: string | undefined, t: CommandCatalog): TunableApp {
  const chosen = apps.find(({ app }) => app === (name ?? app));
  if (chosen) return chosen;
  const names = apps.map(({ app }) => app);
  throw new CommandError(
    name && apps.length > 0 ? t.analysis.tuneCommand.noSuchApp(name, names) : t.analysis.tune.nothingToTune,
  );
}

/** `target=50,60`, or knobs alone: `target,profile`. Where a knob is named twice, the last one counts. */
function readAxes(specs: string[] | undefined, { app, offers }: TunableApp, t: CommandCatalog): Axis[] {
  if (!specs) return offers.filter(({ suggested }) => suggested);
  const axes = specs
    .flatMap((spec) => (spec.includes('=') ? spec : spec.split(',')))
    .map((spec): Axis => {
      const [name = '', text] = spec.split(/=(.*)/s);
      const offer = offers.find(({ knob }) => knob === name.trim());
      if (!offer)
        throw new CommandError(
          t.analysis.tuneCommand.noSuchKnob(
            name,
            app,
            offers.map(({ knob }) => knob),
          ),
        );
      const values = text === undefined ? offer.values : parseValues(offer.knob, text, offer.current);
      if (!Array.isArray(values)) throw new CommandError(`--vary ${name}: ${t.analysis.tune.badValue(values)}`);
      return { knob: offer.knob, values };
    });
  return [...new Map(axes.map((axis) => [axis.knob, axis])).values()];
}

const bestOf = ({ study }: Plan, { points, best }: Tuning): Scenario =>
  buildCandidate(study, points.find(({ id }) => id === best)?.choice ?? {}) ?? study.scenario;

/** Writes one terminal line, which the next call replaces. */
function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001B[K${text}`);
}

export async function tuneCommand(args: string[], t: CommandCatalog): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return print(t.analysis.tuneCommand.help);
  const { operands, options } = parseArguments(args, OPTIONS, t);
  const [until, out, app, limit] = ['until', 'out', 'workload', 'candidates'].map((name) => options.get(name)?.at(-1));
  const [goal, maxCandidates] = [readGoal(options, t), readLimit(limit, t)];
  const seconds = until === undefined ? undefined : parseUntil(until, t);
  const misplaced = options.has('all') ? FOR_ONE_WORKLOAD.find((name) => options.has(name)) : undefined;
  if (misplaced) throw new CommandError(t.analysis.tuneCommand.notWithAll(misplaced));
  const lonely = FOR_ALL.find((name) => options.has(name) && !options.has('all'));
  if (lonely) throw new CommandError(t.analysis.tuneCommand.onlyWithAll(lonely));
  if (OUTPUTS.filter((name) => options.has(name)).length > 1) throw new CommandError(t.analysis.tuneCommand.oneOutput);
  const base = readBase(options, t);
  const skipped = readSkipped(options.get('skip') ?? [], t);
  refuseIfTaken(out, t);
  const directory = options.get('export')?.at(-1);
  prepareExport(directory, t);
  const { scenario, origin = null, notes } = await readInput({ operands, options }, t);
  const misspelt = misspeltNames(notes, t).map(t.input.cli.misspelt);

  const duration = seconds ?? naturalLength(scenario);
  const importOf = ({ manifests }: Scenario): Scenario => originOf({ scenario, past: [], origin }, manifests);
  const writeResult = (before: Scenario, after: Scenario, others?: Record<string, string>): void => {
    if (out !== undefined) writeScenarioFile(out, after, t);
    if (directory !== undefined)
      writeExport(directory, exportConfiguration(configurationOf(before), configurationOf(after)), t, others);
  };
  const finish = (meetsGoal: boolean): void => {
    for (const text of misspelt) printError(text);
    if (!meetsGoal || misspelt.length > 0) process.exitCode = EXIT.expectationFailed;
  };

  if (options.has('all')) {
    const expect = seconds === undefined ? scenario.expect : expectationsUntil(scenario.expect, seconds);
    const whole = { ...scenario, duration, expect };
    const tuned = tuneAll(whole, skipped, (share) => showStatus(formatPercent(100 * share)));
    showStatus('');
    const shipment = shipmentOf(tuned.today, importOf(tuned.today), skipped, tuned);
    const link = new URL(`#${encodeReview(shipment.review, shipment.today)}`, base).href;
    const markdown = markdownOf(reportOf(shipment.review, t.tuneAll), link, t.tuneAll);
    if (options.has('json')) printJson(jsonClusterTuning(tuned));
    else if (options.has('markdown')) print(markdown);
    else if (options.has('link')) print(link);
    else print(readableClusterTuning(tuned, t));
    writeResult(shipment.origin, tuned.scenario, {
      [REPORT_FILES.report]: `${markdown}\n`,
      [REPORT_FILES.today]: writeScenario(tuned.today),
    });
    return finish(tuned.unmet.length === 0);
  }

  const survey = surveyScenario({ ...scenario, duration });
  const subject = chooseApp(survey, app, t);
  const plan = planFor(survey.scenario, subject, {
    goal,
    axes: readAxes(options.get('vary'), subject, t),
    maxCandidates,
  });
  // Yield to the event loop before each trial, so that progress is displayed.
  const tuning = await search(
    plan,
    (trial) => nextTurn().then(() => runTrial(plan.study, trial, goal.latencyP95Ms)),
    (progress) => showStatus(t.analysis.tune.progress(progress)),
  );
  showStatus('');

  if (options.has('json')) printJson(jsonTuning(plan, tuning, t));
  else print(readableTuning(plan, tuning, t));
  if (out !== undefined || directory !== undefined) writeResult(importOf(plan.study.scenario), bestOf(plan, tuning));
  finish(tuning.recommended !== null);
}
