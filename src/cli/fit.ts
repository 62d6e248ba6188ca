import { omit } from 'es-toolkit';
import { fitFiles } from '../analysis/fit/fit-files';
import { isScalable } from '../kube/manifests';
import { unknownValue } from '../kube/schema/problem';
import { DEFAULT_REQUEST_METRIC, measureScript, METRIC_SERVERS } from '../kubectl/measure-commands';
import { METRICS } from '../scenario/measured/metrics';
import type { FileReading, MeasurementFile } from '../scenario/measured/read-measurements';
import type { CommandCatalog } from '../text/command-catalog';
import { describeMeasurementProblem, fileWarnings } from '../text/explain/fit';
import { describeCause, describeNote } from '../text/explain/input';
import { CommandError } from './errors';
import { readFiles } from './files';
import { jsonFit, readableFit } from './fit-report';
import { readInput } from './inputs';
import { parseArguments, type Arguments, type OptionTypes } from './options';
import { refuseIfTaken, writeScenarioFile } from './out-file';
import { print, printError, printJson } from './terminal';
import { flagFor, TRAFFIC_OPTIONS, trafficChoicesOf } from './traffic-options';
import { USAGE_OPTIONS } from './usage-options';

const OPTIONS: OptionTypes = {
  ...Object.fromEntries([...METRICS, 'out', 'queries', 'metric', 'cluster'].map((name) => [name, 'string'])),
  json: 'boolean',
  strict: 'boolean',
  ...omit(TRAFFIC_OPTIONS, ['column', 'app']),
  ...USAGE_OPTIONS,
};

async function printQueries(input: Arguments, t: CommandCatalog): Promise<void> {
  const [where, requestMetric = DEFAULT_REQUEST_METRIC, cluster = ''] = ['queries', 'metric', 'cluster'].map((name) =>
    input.options.get(name)?.at(-1),
  );
  const server = METRIC_SERVERS.find((each) => each === where);
  if (!server) throw new CommandError(`--queries: ${describeCause(unknownValue(where, METRIC_SERVERS), t)}`);
  const workloads = (await readInput(input, t)).scenario.manifests.filter(isScalable);
  if (workloads.length === 0) throw new CommandError(t.fit.queries.noWorkloads);
  printError(t.fit.queries.needs[server]);
  print(measureScript(workloads, { server, requestMetric, cluster }));
}

async function readMeasurementFiles({ options }: Arguments, t: CommandCatalog): Promise<MeasurementFile[]> {
  const choices = trafficChoicesOf(options, t);
  const files: MeasurementFile[] = [];
  for (const metric of METRICS) {
    for (const file of await readFiles(options.get(metric) ?? [], t)) files.push({ ...file, metric, choices });
  }
  return files;
}

function messagesOf(reading: FileReading, t: CommandCatalog): string[] {
  const { file, notes, problem } = reading;
  const { severities } = t.input;
  const place = [file, problem?.line].filter(Boolean).join(':');
  return [
    ...notes.map((note) => `${severities[note.severity]}: ${describeNote(note, t)}${flagFor(note)}`),
    ...fileWarnings(reading, t.fit).map((text) => `${severities.warning}: ${file}: ${text}`),
    ...(problem ? [`${severities.refused}: ${place}: ${describeMeasurementProblem(problem, t.fit)}`] : []),
  ];
}

export async function fitCommand(args: string[], t: CommandCatalog): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return print(t.fit.command.help);
  const input = parseArguments(args, OPTIONS, t);
  const { options } = input;
  if (options.has('queries')) return printQueries(input, t);
  const missing = ['load', 'cpu'].find((name) => !options.has(name));
  if (missing) throw new CommandError(t.fit.command.needs(missing));
  const out = options.get('out')?.at(-1);
  refuseIfTaken(out, t);

  const files = await readMeasurementFiles(input, t);
  // The measurements replace the assumed usage, and the fit names the apps that they leave out.
  const { scenario } = await readInput(input, t, ({ code }) => code !== 'assumed-app');
  const { readings, fit } = fitFiles(scenario, files);
  for (const message of readings.flatMap((reading) => messagesOf(reading, t))) printError(message);
  if (!fit) throw new CommandError(t.fit.command.refused);
  if (options.has('json')) printJson(jsonFit(fit, t));
  else print(readableFit(fit, t));
  if (out !== undefined) writeScenarioFile(out, fit.scenario, t);
}
