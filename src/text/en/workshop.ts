import { formatNumber } from '../format';
import { knob } from '../knob';

const glossary = {
  title: 'Glossary',
  help: 'Wherever a word has a dotted line under it, point at it or tab to its sentence to see what it means.',
};

const present = {
  stop: 'Stop presenting',
  panels: { charts: 'Show the charts', side: 'Show the inspector' },
  keys: {
    forward: 'Next lesson step, or next decision',
    back: 'Previous lesson step, or previous decision',
    answer: 'Choose an answer',
  },
};

const qr = {
  title: 'QR code',
  help: 'Scan it to open this on your own device.',
  image: 'QR code of the link',
  enlarge: 'Enlarge',
  short: 'This is built in, so the code holds its short link, which opens at the start.',
  dense: 'This link makes a fine-grained code. Scan it at full size, from close by.',
  tooLong: (length: number, most: number): string =>
    `This link has ${formatNumber(length)} characters, and a QR code holds at most ${formatNumber(most)}. Send the link or the YAML file instead.`,
  local: 'This address works only on this computer. Host the site for others to open it.',
};

const embed = {
  title: 'Embed in a page or slide',
  snippet: knob('HTML', 'It shows the run without menus, and saves nothing in the viewer’s browser.'),
  largeType: 'Large type, for slides',
  copy: 'Copy HTML',
  copied: 'HTML copied.',
  notCopied: 'Select the HTML and copy it.',
  frameTitle: (title: string): string => `Scalescope: ${title}`,
  open: 'Open in Scalescope',
};

const offline = {
  saving: 'Saving for offline use…',
  ready: 'Ready to work offline',
  unavailable: 'Not saved for offline use',
};

const tables = {
  cluster: 'The cluster as tables',
  clusterHelp: (clock: string): string => `As it is at ${clock}. Choose a name to have it explained.`,
  charts: 'The charts as tables',
  chartsHelp: 'A row for each sample in which a value changed. Choose a time to go there.',
  tabs: 'Tables',
  filter: 'Filter the rows',
  none: 'No rows.',
  rows: (first: number, last: number, all: number): string =>
    `Rows ${formatNumber(first)} to ${formatNumber(last)} of ${formatNumber(all)}`,
  previous: 'Previous rows',
  next: 'Next rows',
  somePods: 'This cluster is too large to list every pod. Choose a node to see its own.',
  kinds: { workloads: 'Workloads', pools: 'Node pools', nodes: 'Nodes', pods: 'Pods' },
  lower: (band: string): string => `${band}, lower`,
  upper: (band: string): string => `${band}, upper`,
  columns: {
    name: 'Name',
    time: 'Time',
    status: 'Status',
    ready: 'Ready',
    wanted: 'Wanted',
    pending: 'Pending',
    autoscalers: 'Autoscalers',
    offered: 'Offered per second',
    served: 'Served per second',
    latency: 'Latency p95',
    machine: 'Machine',
    taints: 'Taints',
    cost: 'Cost per hour',
    pool: 'Pool',
    zone: 'Zone',
    node: 'Node',
    pods: 'Pods',
    cpuRequested: 'CPU requested',
    cpuUsed: 'CPU used',
    memoryRequested: 'Memory requested',
    memoryUsed: 'Memory used',
  },
};

const popups = { menu: 'Menu', tip: 'Tip' };

export const workshop = { popups, glossary, present, qr, embed, offline, tables };
