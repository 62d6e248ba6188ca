import { readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { format, type FormatConfig } from 'oxfmt';
import formatting from '../../.oxfmtrc.json' with { type: 'json' };
import { KNOBS } from '../../src/analysis/tune/knobs';
import { builtInClass, GENERAL_PURPOSE, type Size } from '../../src/gke/autopilot-classes';
import { GPUS, MACHINE_FAMILIES } from '../../src/gke/machines';
import type { Parameter } from '../../src/gke/parameters/parameter';
import { PARAMETERS, type ParameterName } from '../../src/gke/rules';
import { KIND_NAMES, MANIFEST_SCHEMAS } from '../../src/kube/kinds';
import { SIMULATED_ANNOTATIONS } from '../../src/kube/objects/metadata';
import { LIMITS } from '../../src/kube/schema/limits';
import { fieldsAt, isFields, type Fields } from '../../src/kube/schema/plain-data';
import { isDropped } from '../../src/kube/schema/prune';
import { z } from '../../src/kube/schema/zod';
import { COMMANDS } from '../../src/kubectl/commands';
import { RESOURCES, usualName } from '../../src/kubectl/kinds';
import { PATHS } from '../../src/library/course';
import { CASE_IDS, EXAMPLE_IDS } from '../../src/library/ids';
import { ACTIONS, CHANGE_KINDS } from '../../src/scenario/actions';
import { scenarioJsonSchema } from '../../src/scenario/json-schema';
import { CLUSTER_FIGURES, seriesNamesOf, unitOfSeries } from '../../src/scenario/result-names';
import { commandText as t } from '../../src/text/command-catalog';
import { library } from '../../src/text/en/library';
import { meaningsIn } from './comments';

export const REFERENCE_PATH = 'docs/reference.md';

const code = (text: string): string => `\`${text}\``;
const codes = (names: readonly string[]): string => names.map(code).join(', ');

const table = (headings: string[], rows: string[][]): string =>
  [headings, headings.map(() => '-'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

/** Longer lists, such as those of regions and machines, would hide the other fields. */
const MOST_CHOICES = 10;

const marked = (name: string, { required }: Fields): string =>
  Array.isArray(required) && required.includes(name) ? `${name}*` : name;

/** A schema in one line. An object shows only its fields' names. */
function outline(schema: Fields): string {
  const { anyOf, enum: choices, type, properties, items } = schema;
  if (Array.isArray(anyOf)) return [...new Set(anyOf.map((option) => outline(fieldsAt(option))))].join(' or ');
  if (Array.isArray(choices) && choices.length <= MOST_CHOICES) return choices.map(String).map(code).join(' or ');
  if (isFields(properties))
    return code(
      `{ ${Object.keys(properties)
        .map((name) => marked(name, schema))
        .join(', ')} }`,
    );
  if (type === 'array') return isFields(items) ? `list of ${outline(items)}` : 'list';
  if (type === 'object') return 'map';
  const types = [type ?? 'string'].flat().map(String);
  // A text field also takes an unquoted number or boolean.
  return types.includes('boolean') && types.includes('string') ? 'string' : types.join(' or ');
}

/** The fields of an object, or of the objects in a list or map. */
function fieldsOf(schema: Fields): Fields {
  const inner = [schema, schema.items, schema.additionalProperties].find((each) => fieldsAt(each).properties);
  return fieldsAt(inner);
}

/** Each part of the format: its path in `spec`, and where its schema is declared. */
const PARTS: [title: string, path: string, file: string, ...declarations: string[]][] = [
  ['Spec', '', 'scenario-document.ts', 'documentSchema'],
  ['Cluster', 'cluster', 'cluster-spec.ts', 'clusterSettingsSchema'],
  ['Pool', 'cluster.nodePools', 'cluster-spec.ts', 'poolFields'],
  [
    'Upgrade settings',
    'cluster.nodePools.upgradeSettings',
    'upgrade-settings.ts',
    'upgradeSettingsField',
    'blueGreenFields',
  ],
  ['App', 'apps', 'app-spec.ts', 'appSpecSchema'],
  ['Call', 'apps.calls', 'app-spec.ts', 'callSchema'],
  ['Backend', 'backends', 'app-spec.ts', 'backendSpecSchema'],
  ['Lesson', 'lesson', 'lesson/lesson.ts', 'lessonSchema'],
  ['Step', 'lesson.steps', 'lesson/lesson.ts', 'stepField'],
  ['Challenge', 'challenge', 'lesson/challenge.ts', 'challengeSchema'],
  ['Goal', 'challenge.goal', 'lesson/challenge.ts', 'goalField'],
];

/** Another row or table describes these. */
const WITHOUT_ROW = new Set(['nodePools', 'atLeast', 'atMost', 'equals']);

function fieldSections(spec: Fields): string[] {
  return PARTS.flatMap(([title, path, file, ...declarations]) => {
    const keys = path.split('.').filter(Boolean);
    const part = keys.reduce((parent, key) => fieldsOf(fieldsAt(parent, 'properties', key)), spec);
    const meaningOf = meaningsIn(`scenario/${file}`, ...declarations);
    const rows = Object.entries(fieldsAt(part, 'properties')).flatMap(([name, field]) => {
      const hasTable =
        name === 'timeline' || name === 'parameters' || PARTS.some(([, each]) => each === [...keys, name].join('.'));
      const type = hasTable ? 'see its table' : outline(fieldsAt(field));
      return WITHOUT_ROW.has(name) ? [] : [[code(marked(name, part)), type, meaningOf(name)]];
    });
    return [`### ${title}`, table([`Field of ${code(path || 'spec')}`, 'Type', 'Meaning'], rows)];
  });
}

function actionTable(spec: Fields): string {
  const changes = fieldsAt(spec, 'properties', 'timeline', 'items', 'properties');
  const meaningOf = meaningsIn('scenario/actions.ts', 'FAULTS', 'TABLE');
  const rows = CHANGE_KINDS.map((kind) => [
    code(kind),
    ACTIONS[kind].isPatch
      ? `those of its table${kind === 'cluster' ? ', but not `mode`, `systemPods` or `nodePools`' : ', and `name*`'}`
      : outline(fieldsAt(changes, kind)),
    meaningOf(kind),
  ]);
  return table(['Change', 'Fields', 'Does'], rows);
}

const meaningTable = (heading: string, names: readonly string[], meaningOf: (name: string) => string): string =>
  table(
    [heading, 'Meaning'],
    names.map((name) => [code(name), meaningOf(name)]),
  );

function limitTable(): string {
  const meaningOf = meaningsIn('kube/schema/limits.ts', 'LIMITS');
  return table(
    ['At most', 'Of'],
    Object.entries(LIMITS).map(([name, most]) => [most.toLocaleString('en'), meaningOf(name)]),
  );
}

/** The names of the fields that are kept, each with its parts in brackets, down to `depth` levels. */
function keptFields(schema: z.core.$ZodType, depth: number, isPod: boolean): string {
  if (schema instanceof z.ZodOptional) return keptFields(schema.unwrap(), depth, isPod);
  if (schema instanceof z.ZodArray) return keptFields(schema.element, depth, isPod);
  if (!(schema instanceof z.ZodObject) || depth === 0) return '';
  const shape: z.core.$ZodShape = schema.shape;
  if (shape.containers && !isPod) return 'as in a Pod';
  if (shape.spec) return keptFields(shape.spec, depth, isPod);
  return Object.entries(shape)
    .filter(([name, field]) => !isDropped(field) && !['apiVersion', 'kind', 'metadata'].includes(name))
    .map(([name, field]) => {
      const parts = /selector$|^initContainers$/i.test(name) ? '' : keptFields(field, depth - 1, isPod);
      return parts ? `${name} (${parts})` : name;
    })
    .join(', ');
}

const kindTable = (): string =>
  table(
    ['Kind', 'Fields that a scenario keeps'],
    KIND_NAMES.map((kind) => [kind, keptFields(MANIFEST_SCHEMAS[kind], 3, kind === 'Pod')]),
  );

function seriesTable(): string {
  const owners = ['cluster', 'pool', 'app', 'backend'] as const;
  const rows = [...new Set(owners.flatMap(seriesNamesOf))].map((name) => [
    code(name),
    unitOfSeries(name) ?? '',
    owners.filter((owner) => seriesNamesOf(owner).includes(name)).join(', '),
  ]);
  return table(['Series', 'Unit', 'Of'], rows);
}

function parameterRow(name: ParameterName): string[] {
  const parameter: Parameter = PARAMETERS[name];
  const words = { ...t.world.parameters, ...t.hpa.parameters, ...t.vpa.parameters, ...t.ca.parameters }[name];
  const unit =
    parameter.type === 'number'
      ? { seconds: ' s', millicores: 'm', MiB: 'Mi', ratio: '', count: '' }[parameter.unit]
      : '';
  const [now = '', in2021 = ''] = [parameter.value, parameter.in2021].map((value) =>
    value === undefined ? '' : `${value}${unit}`,
  );
  const choices = parameter.type === 'choice' ? ` One of ${codes(parameter.choices)}.` : '';
  return [code(name), now, in2021, parameter.basis, `${words.label}. ${words.help}${choices}`];
}

const size = ([cpu, memory]: Size): string =>
  `${cpu < 1000 ? `${cpu}m` : cpu / 1000}, ${memory < 1024 ? `${memory}Mi` : `${memory / 1024}Gi`}`;
const dollars = (rates: readonly number[]): string => rates.map((rate) => `$${rate}`).join(', ');

function autopilotTable(): string {
  const classes: [label: string, name: string, isArm: boolean][] = [
    ['None, `autopilot`, `autopilot-spot`', GENERAL_PURPOSE, false],
    ['`Balanced`', 'Balanced', false],
    ['`Scale-Out`', 'Scale-Out', false],
    ['`Scale-Out` on `arm64`', 'Scale-Out', true],
  ];
  const rows = classes.map(([label, name, isArm]) => {
    const billing = builtInClass(name, isArm, 'autopilot')?.billing;
    if (!billing) throw new Error(`${name} is not billed by the pod`);
    const { min, separated, max, ratio, onDemand, spot } = billing;
    return [
      label,
      ...[min, separated.min, max].map(size),
      [...new Set(ratio)].join(' to '),
      ...[onDemand, spot].map(dollars),
    ];
  });
  return table(
    ['Class', 'Minimum', 'Raised minimum', 'Maximum', 'GiB per vCPU', 'vCPU and GiB, per hour', 'On Spot'],
    rows,
  );
}

function libraryTable(): string {
  const course = Object.values(PATHS)
    .flat()
    .map(({ kind, id }) => {
      const [scenario] = loadAll(readFileSync(`src/library/${kind}s/${id}.yaml`, 'utf8'));
      return [code(`#${kind}=${id}`), String(fieldsAt(scenario, 'spec', kind, 'summary').en)];
    });
  const examples = [...EXAMPLE_IDS, ...CASE_IDS].map((id) => [code(`#example=${id}`), library[id].summary]);
  return table(['Link', 'About'], [...course, ...examples]);
}

function consoleTable(): string {
  const rows = COMMANDS.map(({ name, usage, flags }) => [
    code(`${name} ${usage}`.trim()),
    codes(flags.map((flag) => `--${flag}`)),
  ]);
  return table(['Command', 'Flags'], rows);
}

/** The manual's page of tables, made from those that the product itself uses. */
export async function referencePage(): Promise<string> {
  const spec = fieldsAt(scenarioJsonSchema(), 'properties', 'spec');
  const sections = [
    '# Reference tables',
    '`npm run schema` writes this page from the schemas and catalogs. Do not edit it.',
    '## Scenario fields',
    '[The scenario format](scenario-format.md) has examples. A `*` marks a required field. Any other is zero, false or empty if it is left out, unless its row says otherwise.',
    ...fieldSections(spec),
    '## Actions',
    'An [action](scenario-format.md#actions) has `at` and one of these.',
    actionTable(spec),
    '## Kinds and machines',
    kindTable(),
    `The simulated annotations are ${codes(SIMULATED_ANNOTATIONS)}.`,
    `The machine families are ${codes(MACHINE_FAMILIES)}. The GPUs are ${codes(GPUS.map(({ type }) => type))}.`,
    '## Limits',
    "Input past a limit is refused with the limit named, except that an autoscaler's maximum is lowered to the limit on replicas, with a warning.",
    limitTable(),
    '## Series',
    "The name of a pool's, app's or backend's series ends in `/NAME`, as in `readyPods/shop/web`. An app's CPU and memory are per pod. `nodes` counts Ready nodes, `replicas` desired pods, and `load` offered requests per second. The JSON also has `time`.",
    seriesTable(),
    '## Figures',
    "These describe a whole run, in an expectation's `summary` and in that of `scalescope run --json`.",
    meaningTable('Figure', CLUSTER_FIGURES, meaningsIn('scenario/result-names.ts', 'APP_FIGURES', 'CLUSTER_FIGURES')),
    '## Knobs',
    'What [Tune](compare-and-tune.md#tune-one-workload) can vary for one workload.',
    meaningTable('Knob', KNOBS, meaningsIn('analysis/tune/knobs.ts', 'KNOBS')),
    '## Why a fit gives no figure',
    table(
      ['`reason`', 'Meaning'],
      Object.entries(t.fit.doubts).map(([reason, text]) => [code(reason), text]),
    ),
    '## Parameters',
    'Set them under `cluster.parameters`. The basis is [how a value is known](fidelity.md). `gke-2021` is blank where it does not differ.',
    table(
      ['Parameter', '`gke-2026`', '`gke-2021`', 'Basis', 'Meaning'],
      (Object.keys(PARAMETERS) as ParameterName[]).map(parameterRow),
    ),
    '## Autopilot classes',
    'The classes that [Autopilot](gke.md#autopilot) bills by the pod, with their rates in us-central1.',
    autopilotTable(),
    '## Command options',
    '[Commands](commands.md) has the JSON that they print.',
    ...[t.input.cli.help, t.fit.command.help, t.analysis.tuneCommand.help].map((help) => `\`\`\`text\n${help}\n\`\`\``),
    '## Console commands',
    'Every command of [the console](kubectl.md) also takes `--namespace` (`-n`).',
    consoleTable(),
    `The types are ${codes([...RESOURCES.map(usualName), 'all'])}, also by their usual singular and short names.`,
    '## Library',
    "Add a link to the site's address. Lessons and challenges are in teaching order.",
    libraryTable(),
  ];
  const forDocs = formatting.overrides[0]?.options as FormatConfig;
  return (await format(REFERENCE_PATH, sections.join('\n\n'), forDocs)).code;
}
