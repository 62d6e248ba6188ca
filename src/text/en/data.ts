import { counted } from './common';

const traffic = {
  open: 'Replay traffic from a CSV file',
  title: (file: string): string => `Traffic in ${file}`,
  forApp: (app: string): { title: string; help: string } => ({
    title: `Replay traffic on ${app}`,
    help: 'Paste, drop or pick a CSV file from Grafana, Cloud Monitoring or a spreadsheet, or Prometheus’ JSON.',
  }),
  placeholder: 'Time,requests\n2026-03-14 09:00,120\n2026-03-14 09:05,480',
  column: { label: 'Column', help: '' },
  app: { label: 'Workload', help: '' },
  choose: 'Choose…',
  automatic: 'As the file suggests',
  allColumns: 'All columns added up',
  another: 'Use another column',
  remove: 'Leave this column out',
  preview: (peak: string, length: string): string => `Preview: up to ${peak} requests per second, over ${length}`,
  peak: (rate: string): string => `Peak: ${rate} rps`,
  reading: 'How the file is read',
  per: { label: 'Numbers count requests', help: '' },
  periods: {
    second: 'per second',
    minute: 'per minute',
    hour: 'per hour',
    day: 'per day',
    row: 'per step between rows',
    counter: 'as a running total',
  },
  repeats: { label: 'Rows with the same time', help: '' },
  repeatsAre: { sum: 'are added up', average: 'are averaged' },
  timeZone: { label: 'Time zone', help: '' },
  dates: { label: 'Dates', help: '' },
  dateOrders: { 'day-first': 'Day first: 31/01', 'month-first': 'Month first: 01/31' },
  decimal: { label: 'Decimal mark', help: '' },
  decimalMarks: { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' },
  timeUnit: { label: 'Plain times are in', help: '' },
  timeUnits: { milliseconds: 'milliseconds', seconds: 'seconds', minutes: 'minutes', hours: 'hours', days: 'days' },
  needsAnswer: 'Settle the traffic first.',
};

const importing = {
  busy: 'Reading…',
  failed: 'This could not be read. Try a smaller part of it.',
  commands: [
    { gives: 'Workloads and autoscalers', command: 'kubectl get deploy,sts,hpa,pdb -o yaml' },
    { gives: 'What they use now', command: 'kubectl top pods --containers' },
    { gives: 'Pools and their autoscaling', command: 'gcloud container clusters describe NAME' },
    { gives: 'The same from Terraform', command: 'terraform show -json' },
    { gives: 'Pools at their present size', command: 'kubectl get nodes -o yaml' },
  ],
  measureHelp: 'Fit the apps to your cluster’s metrics, or to a sample.',
  measure: 'Measure…',
  importAndMeasure: 'Measure these…',
  traffic: 'Recorded traffic',
  csv: 'A CSV file from Grafana, Cloud Monitoring or a spreadsheet, or the JSON of Prometheus’ query_range.',
  pools: 'The pools were replaced, and the run replayed on them.',
  replaying: 'The traffic plays from this moment on.',
  measured: 'Usage is set. Try Spike for five times the load.',
};

const exporting = {
  title: 'Export',
  help: 'Take the configuration at this moment to a real cluster, or keep the run as files.',
  pairHelp: 'What takes a real cluster from the first configuration to the second.',
  tabs: {
    manifests: 'New objects',
    patches: 'Changed objects',
    gcloud: 'gcloud',
    terraform: 'Terraform',
    files: 'Files and images',
  },
  parts: {
    manifests: {
      label: 'Autoscalers and policies added here',
      help: 'For kubectl create -f, which fails rather than overwrite an object of the same name.',
      none: 'No autoscaler or policy has been added since the import.',
    },
    patches: {
      label: 'Changes since the import',
      help: 'Each patch holds only the changed fields, so env, volumes and all else stay as they are.',
      none: 'No object has changed since it was imported. A scenario file counts as an import.',
    },
    gcloud: {
      label: 'Changes to the cluster',
      help: 'Set CLUSTER, and gcloud’s compute/zone or compute/region, first. Labels and taints replace all that a pool has, so import your real pools before you rely on these.',
      none: 'The cluster and its pools are as they were at the start.',
    },
    terraform: {
      label: 'The cluster and its pools',
      help: 'Comments mark what changed. Copy those lines into your own resources: this file has no network, identity or security settings.',
      none: '',
    },
    newCluster: {
      label: 'A new cluster like this one',
      help: 'Set CLUSTER to a new name, and gcloud’s compute/zone or compute/region, first. It is billed until deleted.',
      none: '',
    },
  },
  onlyOmissions: 'No command can make what has changed:',
  neverExported: 'Never exported: changes to single nodes and pods, and workloads that you made here.',
  omissions: {
    workload: (name: string): string =>
      `${name} was added or deleted here. A workload is only ever patched, so do that with your own manifest.`,
    storage: (name: string): string =>
      `${name} was added or deleted here. Storage holds data and is only partly imported, so do that by hand.`,
    immutable: (name: string, fields: string): string =>
      `Left out for ${name}: ${fields}. Kubernetes refuses that change to an object that exists.`,
    triggers: (name: string): string =>
      `The triggers of ${name} hold addresses that were not imported, so change them by hand.`,
    probes: (name: string, fields: string): string =>
      `Add or remove by hand in ${name}: ${fields}. A scenario holds only a probe’s timing, not what it calls.`,
    strategy: (name: string): string =>
      `The strategy of ${name} names Services or analyses that were not imported, so change it by hand.`,
    hardware: (name: string): string =>
      `Spot, GPUs, local SSDs and pods per node cannot be changed on the existing pool ${name}. Make a new pool for that.`,
    taints: (name: string): string =>
      `The pool ${name} has two taints with the same key, and gcloud keeps only the last. Give them different keys.`,
    mode: (): string => 'A cluster cannot change its mode. Create a new one, and move the workloads to it.',
    limitsAlone: (): string =>
      'On GKE, resource limits are a part of auto-provisioning. That is off here, so no limits are exported.',
    limits: (): string =>
      'GKE turns auto-provisioning on only with limits for CPU and memory. Set both in the cluster’s controls.',
  },
  replacements: {
    cluster: (_name: string, fields: string): string =>
      `With this change of ${fields}, Terraform replaces the cluster and all that runs on it. Make a second cluster instead, and move the workloads.`,
    pool: (name: string, fields: string): string =>
      `With this change of ${fields}, Terraform deletes the pool ${name} before it makes the new one. To keep its pods running, add a pool of another name first.`,
    nodes: (name: string, fields: string): string =>
      `With this change of ${fields}, GKE recreates every node of the pool ${name}.`,
    shrink: (name: string, fields: string): string => `With this change of ${fields}, the pool ${name} loses nodes.`,
    deleted: (name: string): string => `The pool ${name} is deleted, with its nodes.`,
  },
  copy: 'Copy',
  copied: 'Copied',
  notCopied: 'Select the text to copy it',
  download: 'Download',
  downloadNamed: (what: string): string => `Download: ${what}`,
  files: {
    scenario: { label: 'Scenario (YAML)', help: 'With your actions. Imported again, it gives the same run.' },
    series: { label: 'Series (CSV)', help: 'Every recorded point of every chart, for a spreadsheet.' },
    graph: { label: 'Graph (PNG)', help: 'The cluster as it is on the screen.' },
    charts: { label: 'Charts (PNG)', help: 'The charts as they are on the screen.' },
  },
  notShown: 'Show it on the screen first: open its tab, then export again.',
  failed: 'That could not be saved. Try again.',
};

const editor = {
  label: 'Scenario as YAML',
  apply: 'Apply',
  discard: 'Discard edits',
  inStep: 'In step with the run. Ctrl+Space completes.',
  edited: 'Edited. The run is unchanged until you apply (Ctrl+Enter).',
  behind: 'The scenario has changed since you began. Applying replaces those changes; Undo brings them back.',
  problems: (count: number): string => `${counted(count, 'problem')} to mend. The run goes on as it was.`,
  atLine: (line: number): string => `Line ${line}`,
  partKept: 'Secrets and other fields that are not simulated are never stored, so a reload drops them.',
  notKept: 'The browser refuses to store this edit, so copy it before you reload.',
  tooLarge: 'This scenario is too large to edit here. Download it, edit the file and import it again.',
  needsDocument: 'The Scenario document is missing. Undo brings it back.',
  /** CodeMirror's own words, by the names that it gives them. */
  phrases: {
    Find: 'Find',
    Replace: 'Replace',
    next: 'next',
    previous: 'previous',
    all: 'all',
    'match case': 'match case',
    regexp: 'regexp',
    'by word': 'by word',
    replace: 'replace',
    'replace all': 'replace all',
    close: 'close',
    'Go to line': 'Go to line',
    go: 'go',
    'current match': 'current match',
    'on line': 'on line',
    'replaced $ matches': 'replaced $ matches',
    'replaced match on line $': 'replaced match on line $',
    Completions: 'Completions',
    'Selection deleted': 'Selection deleted',
    'Control character': 'Control character',
  },
};

const usage = {
  title: 'Usage',
  moment: {
    label: 'When kubectl top was run',
    help: "A time on the traffic's clock, such as 13:00, or the load then, such as 180rps.",
  },
  presets: { peak: 'At the peak', average: 'At average load' },
  containers: 'Which container takes the load',
  needsAnswer: 'Say when kubectl top was run first.',
};

export const data = {
  traffic,
  usage,
  importing,
  exporting,
  editor,
};
