import { readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import { format, resolveConfig } from 'prettier';
import { builtInClass, GENERAL_PURPOSE, type Size } from '../../src/gke/autopilot-classes';
import type { Parameter } from '../../src/gke/parameters/parameter';
import { PARAMETERS, type ParameterName } from '../../src/gke/rules';
import { fieldsAt, isFields, type Fields } from '../../src/kube/schema/plain-data';
import { COMMANDS } from '../../src/kubectl/commands';
import { RESOURCES, usualName } from '../../src/kubectl/kinds';
import { PATHS } from '../../src/library/course';
import { CASE_IDS, EXAMPLE_IDS } from '../../src/library/ids';
import { CHANGE_KINDS } from '../../src/scenario/actions';
import { scenarioJsonSchema } from '../../src/scenario/json-schema';
import { APP_FIGURES, CLUSTER_FIGURES, seriesNamesOf, unitOfSeries } from '../../src/scenario/result-names';
import { commandText as t } from '../../src/text/command-catalog';
import { library } from '../../src/text/en/library';

export const REFERENCE_PATH = 'docs/reference.md';

const code = (text: string): string => `\`${text}\``;
const codes = (names: readonly string[]): string => names.map(code).join(', ');

const table = (headings: string[], rows: string[][]): string =>
  [headings, headings.map(() => '-'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

/** Longer lists, such as those of regions and machines, would hide the other fields. */
const MOST_CHOICES = 8;

/** A schema in one line. An object shows only its fields' names. */
function outline(schema: Fields): string {
  const { anyOf, enum: choices, type, properties, items, required } = schema;
  if (Array.isArray(anyOf)) return [...new Set(anyOf.map((option) => outline(fieldsAt(option))))].join(' or ');
  if (Array.isArray(choices) && choices.length <= MOST_CHOICES) return choices.map(String).map(code).join(' or ');
  if (isFields(properties)) {
    const marked = (name: string): string => (Array.isArray(required) && required.includes(name) ? `${name}*` : name);
    return code(`{ ${Object.keys(properties).map(marked).join(', ')} }`);
  }
  if (type === 'array') return isFields(items) ? `list of ${outline(items)}` : 'list';
  if (type === 'object') return 'map';
  const types = [type ?? 'string'].flat().map(String);
  // A text field also takes an unquoted number or boolean.
  return types.includes('boolean') && types.includes('string') ? 'string' : types.join(' or ');
}

function fieldTables(): { fields: string; actions: string } {
  const spec = fieldsAt(scenarioJsonSchema(), 'properties', 'spec');
  const cluster = fieldsAt(spec, 'properties', 'cluster');
  const parts: [string, Fields][] = [
    ['', spec],
    ['cluster.', cluster],
    ['cluster.nodePools[].', fieldsAt(cluster, 'properties', 'nodePools', 'items')],
    ['apps.APP.', fieldsAt(spec, 'properties', 'apps', 'additionalProperties')],
    ['backends.NAME.', fieldsAt(spec, 'properties', 'backends', 'additionalProperties')],
  ];
  const listedElsewhere = ['cluster', 'timeline', 'cluster.nodePools', 'cluster.parameters'];
  const rows = parts.flatMap(([prefix, part]) =>
    Object.entries(fieldsAt(part, 'properties'))
      .filter(([name]) => !listedElsewhere.includes(prefix + name))
      .map(([name, field]) => [code(prefix + name), outline(fieldsAt(field))]),
  );
  const changes = fieldsAt(spec, 'properties', 'timeline', 'items', 'properties');
  return {
    fields: table(['Field of `spec`', 'Type'], rows),
    actions: table(
      ['Change', 'Fields'],
      CHANGE_KINDS.map((kind) => [code(kind), outline(fieldsAt(changes, kind))]),
    ),
  };
}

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
  const { fields, actions } = fieldTables();
  const onlyOfCluster = CLUSTER_FIGURES.filter((figure) => !APP_FIGURES.some((each) => each === figure));
  const sections = [
    '# Reference tables',
    '`npm run schema` writes this page from the schemas and catalogs. Do not edit it.',
    '## Scenario fields',
    '[The scenario format](scenario-format.md) gives their meanings and defaults. A `*` marks a required field.',
    fields,
    '## Actions',
    'An [action](scenario-format.md#actions) has `at` and one of these.',
    actions,
    '## Series',
    "The name of a pool's, app's or backend's series ends in `/NAME`, as in `readyPods/shop/web`. An app's CPU and memory are per pod. `nodes` counts Ready nodes, `replicas` desired pods, and `load` offered requests per second. The JSON also has `time`.",
    seriesTable(),
    `An expectation's \`summary\` is one of ${codes(APP_FIGURES)}, or for the cluster also ${codes(onlyOfCluster)}.`,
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
  return format(sections.join('\n\n'), { ...(await resolveConfig(REFERENCE_PATH)), filepath: REFERENCE_PATH });
}
