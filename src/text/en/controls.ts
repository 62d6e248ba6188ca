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
  addWorkload: 'Add a workload',
  addPool: 'Add a node pool',
  noWorkloads: 'Nothing runs yet. Add a workload, or paste your own manifests anywhere on this page.',
  noPools: 'There is nowhere to run pods. Add a pool, or turn on auto-provisioning.',
  moreFor: (name: string): string => `More for ${name}`,
  target: (metric: string, owner: string): Knob =>
    knob(`${RESOURCE_NAMES.get(metric) ?? metric} target`, `${owner}: pods are added or removed to stay near this.`),
  bounds: (owner: string): Knob => knob('Replicas', `${owner}: the fewest and the most pods it may ask for.`),
  range: (min: number, max: number): string => `${formatNumber(min)} to ${formatNumber(max)}`,
  replicas: knob('Replicas', 'How many pods should run.'),
  requests: knob('Requests', 'The CPU and memory that the manifest reserves for each pod.'),
  podRequests: knob('Requests', 'What its pods reserve now, on average. A VPA or a LimitRange overrides the manifest.'),
  inManifest: 'In the manifest',
  noRequests: 'none',
  vpaMode: knob('VPA mode', 'Whether and how the VPA applies its recommendation.'),
  addAutoscaler: {
    HPA: knob('+ HPA', 'Horizontal Pod Autoscaler: more or fewer pods.'),
    VPA: knob('+ VPA', 'Vertical Pod Autoscaler: larger or smaller pods.'),
    MPA: knob('+ MPA', 'Multidimensional Pod Autoscaler: pods follow CPU, their size follows memory.'),
  },
  affinity: (isSet: boolean): Knob => knob(isSet ? 'Affinity ✓' : '+ Affinity', 'Which nodes its pods ask for.'),
  tolerations: (count: number): Knob =>
    knob(count > 0 ? counted(count, 'toleration') : '+ Toleration', 'Which tainted nodes its pods may use.'),
  contested: (resources: string[]): string =>
    `The HPA and the VPA both act on ${listed(resources.map((name) => (name === 'cpu' ? 'CPU' : name)))}, and each upsets the other. Give them different resources, or use an MPA.`,
  editPool: knob('Edit', 'Machine type, zones, size and autoscaling limits.'),
  nodeRange: ({ minNodes: min, maxNodes: max, total }: NodeLimits, zones: number): string =>
    `${formatNumber(min)} to ${counted(max, 'node')}${zones > 1 ? ` ${total ? 'over' : 'in each of'} ${zones} zones` : ''}`,
  fixedSize: 'fixed size',
  spot: 'Spot',
  preemptible: 'preemptible',
};

const menu = {
  behaviour: knob('Behaviour…', 'CPU per request, memory, start-up, queue.'),
  spread: knob('Spread…', 'Over zones and nodes, or next to other pods.'),
  eviction: knob('Priority and eviction…', 'Who goes first, and what pins a node.'),
  budget: knob('Disruption budget…', 'How many pods may be evicted at once.'),
  scale: knob('Scale…', 'Set the replica count by hand.'),
  restart: knob('Rolling restart', 'Replace every pod, a few at a time.'),
  reapply: knob('Re-apply the manifest', 'As a deploy does, replica count included.'),
  killPod: knob('Kill a pod', 'The oldest one dies at once.'),
  leak: (amount: string): Knob => knob('Start a memory leak', `Each pod loses ${amount} a minute.`),
  stopLeak: knob('Stop the memory leak'),
  removeWorkload: knob('Remove the workload', 'With its pods and autoscalers.'),
  failNode: knob('Fail a node', 'The oldest one stops answering.'),
  reclaim: knob('Reclaim a node', 'Compute Engine takes it back, as with Spot.'),
  stockout: knob('Stockout…', 'No new machines can be had.'),
  cordonPool: knob('Cordon all nodes', 'No new pods are placed on them.'),
  uncordonPool: knob('Uncordon all nodes'),
  drainPool: knob('Drain all nodes', 'Cordon them and evict their pods.'),
  removePool: knob('Remove the pool', 'With all its nodes.'),
};

export const controls = {
  lifecycle,
  form,
  panel,
  menu,
  ...workloadControls,
  ...placementControls,
  ...autoscalerControls,
  ...clusterControls,
};
