import { counted, listed } from './common';

const help = {
  intro: 'These commands work on the simulated cluster. Those that change it are added to the timeline.',
  more: 'Add --help to a command for its flags. Tab completes, and ↑ brings back earlier commands.',
  usage: 'Usage:',
  flags: 'Flags:',
  commands: {
    get: 'List objects, as a table or with -o wide, yaml, json, name or jsonpath',
    describe: 'Show objects in detail, with their events',
    top: 'Show the CPU and memory in use',
    events: 'List the events of the last hour',
    scale: 'Set the number of replicas',
    autoscale: 'Create an HPA',
    taint: 'Add or remove a taint of a node',
    label: 'Add or remove a label',
    annotate: 'Add or remove an annotation',
    cordon: 'Keep new pods off a node',
    uncordon: 'Let new pods onto a node again',
    drain: 'Cordon a node and evict its pods',
    'set resources': 'Change requests and limits',
    'set image': 'Change an image, which starts a rollout',
    'rollout restart': 'Replace all pods, a few at a time',
    'rollout status': 'Show how far a rollout has come',
    'rollout history': 'List the revisions of a pod template',
    'rollout undo': 'Go back to an earlier pod template',
    'rollout pause': 'Hold back a Deployment’s rollouts',
    'rollout resume': 'Let a paused Deployment roll out again',
    'create deployment': 'Create a Deployment from an image',
    run: 'Create one pod from an image',
    apply: 'Create or replace objects from YAML',
    patch: 'Change some fields of an object',
    delete: 'Delete objects',
  },
};

const errors = {
  unsupported: (command: string, suggestion: string | null) =>
    `error: "${command}" is not supported here.${suggestion ? ` Did you mean "${suggestion}"?` : ''}`,
  usage: (usage: string) => `error: expected ${usage}`,
  flagsTaken: (command: string, flags: string[]) => `Here, kubectl ${command} takes ${listed(flags)}.`,
  knownTypes: (types: string[], suggestion: string | null) =>
    `${suggestion ? `Did you mean "${suggestion}"? ` : ''}The simulated types are ${listed(types)}.`,
  wrongType: (command: string, type: string, types: string[]) =>
    `error: kubectl ${command} does not work on ${type} here, only on ${listed(types)}`,
  format: (format: string, formats: string[]) =>
    `error: the output format "${format}" is not supported here, only ${listed(formats)}`,
  openQuote: (mark: string) => `error: the quote ${mark} is never closed`,
  oneAtATime: 'error: this console runs one command at a time',
  noShell: (operator: string) =>
    `error: this is not a shell, so ${operator} does nothing. To filter, use -l or --field-selector.`,
  watch: 'error: --watch is not supported here. Press ↑ and Enter to run a command again.',
  noFiles: 'error: there are no files here. Type "-f - <<EOF", then the YAML, then a line with EOF.',
  scenarioDocument: 'error: a Scenario is not a Kubernetes object. Import it instead.',
  managed: (reference: string) =>
    `error: ${reference} is managed by GKE or by another object, and cannot be changed here`,
  nameTaken: (name: string, kind: string) =>
    `error: there is already a ${kind} named "${name}", and each app needs a name of its own`,
  namespaces: 'error: namespaces cannot be changed here. One exists while it holds an object, so use -n with any name.',
  noTerminal:
    'error: no real container runs here, so there is nothing to attach to. To send requests, raise the app’s load.',
  jsonPath: (template: string, rest: string) => `error: error parsing jsonpath ${template}, cannot read "${rest}"`,
  jsonPathTooLong: 'error: this template reads too many values',
  jsonPatch: 'error: only merge patches are supported here',
  bothCpuFlags: 'error: use --cpu or --cpu-percent, not both',
  noContainer: (name: string, containers: string[]) =>
    `error: there is no container named "${name}", only ${listed(containers)}`,
};

const notes = {
  truncated: (left: number) =>
    `… and ${counted(left, 'more object')}. Narrow the list with a name, -l or --field-selector.`,
  draining: 'The evictions go on as time passes, and wait for disruption budgets.',
  annotationDropped: (key: string) => `Warning: ${key} is not simulated, so its value is not kept.`,
};

const panel = {
  input: 'kubectl command',
  output: 'Console output',
  placeholder: 'get pods',
  welcome: 'Ask the simulated cluster anything, or try:',
  keys: 'Tab completes · ↑ history · Shift+Enter new line',
  completions: 'Completions',
  clear: 'Clear the console',
  visibility: 'Visibility log',
  visibilityDescription: 'What GKE’s cluster autoscaler would write to Cloud Logging, up to the moment shown.',
  visibilityEmpty: 'The cluster autoscaler has logged nothing yet.',
  visibilityShown: (shown: number, total: number) => `The last ${shown} of ${counted(total, 'entry', 'entries')}`,
};

export const kubectl = { help, errors, notes, panel };
