import type { NodeLimits } from '../../scenario/pool-size';
import { formatNumber } from '../format';
import { knob, type Knob } from '../knob';
import { counted, listed } from './common';
import { autoscalerControls } from './controls-autoscalers';
import { clusterControls } from './controls-cluster';
import { lifecycle } from './controls-lifecycle';
import { placementControls } from './controls-placement';
import { workloadControls } from './controls-workloads';

const RESOURCE_NAMES = new Map([
  ['cpu', 'CPU'],
  ['memory', 'Memory'],
]);

const form = {
  add: 'Add',
  apply: 'Apply',
  cancel: 'Cancel',
  remove: 'Remove',
  advanced: 'More options',
  pages: 'Parts of the form',
  none: 'none',
  notSet: 'not set',
  forGood: 'no end',
  key: 'Key',
  value: 'Value',
  name: knob('Name', 'Lower-case letters, digits and hyphens.'),
  namespace: knob('Namespace', 'Pods in kube-system are harder to move.'),
  create: (kind: string): string => `New ${kind}`,
  edit: (kind: string, name: string): string => `Edit ${kind} ${name}`,
  forApp: (what: string, app: string): string => `${what} for ${app}`,
  addTo: (group: string): string => `Add to ${group}`,
  removeFrom: (group: string, position: number): string => `Remove entry ${position} from ${group}`,
  removeNamed: (name: string): string => `Remove ${name}`,
  unknownZone: (zone: string, meant: string | null): string =>
    `Google Cloud has no zone ${zone}.${meant === null ? '' : ` Did you mean ${meant}?`}`,
  zoneElsewhere: (zone: string, zones: string[]): string =>
    `${zone} is not a zone of this cluster’s region. Choose from ${zones.join(', ')}.`,
  aboveMaxNodes: (nodes: number, max: number): string =>
    `${nodes} nodes are more than the pool’s maximum of ${max}. Ask for fewer, or raise the maximum.`,
  needsMemoryUnit: (amount: string): string =>
    `That would be only bytes. Give a unit, such as ${amount}Mi or ${amount}Gi.`,
  nameTaken: (name: string): string => `The name ${name} is already in use.`,
  repeatedKey: (key: string): string => `The key ${key} is there twice. Only the last one counts.`,
  notApplied: (problem: string, others: number): string =>
    `Nothing was changed. ${problem}${others > 0 ? ` (${counted(others, 'more problem')})` : ''}`,
};

const panel = {
  workloads: 'Workloads',
  pools: 'Node pools',
  noWorkloads: 'Nothing runs yet. Add a workload, or paste your own manifests anywhere on this page.',
  noPools: 'There is nowhere to run pods. Add a pool, or turn on auto-provisioning.',
  target: (metric: string, owner: string): Knob =>
    knob(`${RESOURCE_NAMES.get(metric) ?? metric} target`, `${owner}: pods are added or removed to stay near this.`),
  replicas: knob('Replicas', 'How many pods should run.'),
  vpaMode: knob('VPA mode', 'Whether and how the VPA applies its recommendation.'),
  addAutoscaler: {
    HPA: knob('+ HPA', 'Horizontal Pod Autoscaler: more or fewer pods.'),
    VPA: knob('+ VPA', 'Vertical Pod Autoscaler: larger or smaller pods.'),
    MPA: knob('+ MPA', 'Multidimensional Pod Autoscaler: pods follow CPU, their size follows memory.'),
  },
  contested: (resources: string[]): string =>
    `The HPA and the VPA both act on ${listed(resources.map((name) => (name === 'cpu' ? 'CPU' : name)))}, and each upsets the other. Give them different resources, or use an MPA.`,
  nodeRange: ({ minNodes: min, maxNodes: max, total }: NodeLimits, zones: number): string =>
    `${formatNumber(min)} to ${counted(max, 'node')}${zones > 1 ? ` ${total ? 'over' : 'in each of'} ${zones} zones` : ''}`,
  fixedSize: 'fixed size',
  spot: 'Spot',
  preemptible: 'preemptible',
};

export const controls = {
  lifecycle,
  form,
  panel,
  ...workloadControls,
  ...placementControls,
  ...autoscalerControls,
  ...clusterControls,
};
