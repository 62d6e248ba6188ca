import { formatNumber, grouped } from '../format';
import { knob } from '../knob';
import { counted } from './common';
import { terms } from './workshop-glossary';

const glossary = {
  title: 'Glossary',
  help: 'Wherever a word has a dotted line under it, point at it or tab to its sentence to see what it means.',
  terms,
};

const tour = {
  title: 'Tour',
  replay: 'Take the tour',
  position: (step: number, steps: number): string => `${step} of ${steps}`,
  next: 'Next tip',
  done: 'Got it',
  skip: 'Skip the tour',
  steps: {
    graph: 'This is a simulated GKE cluster. Each coloured block is a pod, and each box around them is a node.',
    controls: 'Drag a load slider, or press Spike. The HPA adds pods; when they fit nowhere, the CA adds nodes.',
    side: 'Every decision is explained. Select anything in the cluster to ask why it acted, or why it did not.',
    charts: 'Drag the timeline to go back, and try something else. When you want more, open Lessons.',
  },
  recap: {
    title: 'So far',
    nothing: 'Neither the HPA nor the CA has had to act.',
    raised: (app: string, from: number, to: number): string =>
      grouped`The HPA grew ${app} from ${from} to ${counted(to, 'pod')} for its load.`,
    raisedAndLowered: (app: string, from: number, peak: number, to: number): string =>
      grouped`The HPA grew ${app} from ${from} to ${counted(peak, 'pod')}, then shrank it to ${to}.`,
    lowered: (app: string, from: number, to: number): string =>
      grouped`The HPA shrank ${app} from ${from} to ${counted(to, 'pod')}.`,
    added: (nodes: number): string => `The CA added ${counted(nodes, 'node')} for pods without room.`,
    addedAndRemoved: (added: number, removed: number): string =>
      `The CA added ${counted(added, 'node')} to make room, then removed ${removed}.`,
    removed: (nodes: number): string => `The CA removed ${counted(nodes, 'unneeded node')}.`,
  },
};

const present = {
  start: 'Present',
  stop: 'Stop presenting',
  panels: { controls: 'Show the controls', charts: 'Show the charts', side: 'Show the explanations' },
  keys: {
    present: 'Start or stop presenting',
    qr: 'Show a QR code of the link',
    controls: 'Show or hide the controls',
    fullScreen: 'Full screen',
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

export const workshop = { popups, glossary, tour, present, qr, embed, offline, tables };
