import { formatNumber } from '../format';
import { knob, type Knob } from '../knob';
import { counted } from './common';

/** One sentence on what the selection is. */
const about = {
  cluster: 'Select anything in the graph to change it, or to ask why.',
  workload: (kind: string, help: string): string => `A ${kind}. ${help}`,
  users: (app: string): string => `They send the load that the Ready pods of ${app} share.`,
  hpa: 'The horizontal pod autoscaler adds and removes pods to hold a target.',
  vpa: 'The vertical pod autoscaler sizes each pod’s requests to fit what it uses.',
  mpa: 'The multidimensional pod autoscaler sets the pod count by CPU, and the pod size by memory.',
  ca: 'The cluster autoscaler adds nodes for Pending pods, and removes spare ones.',
  nap: 'Node auto-provisioning creates a pool when no existing one suits the Pending pods.',
  pending: 'Pods that wait for a node with room for their requests.',
  pod: (app: string): string => `One pod of ${app}. Its requests decide where it fits.`,
  node: (machineType: string, zone: string, price: string | null): string =>
    `One ${machineType} machine in ${zone}.${price === null ? '' : ` It costs ${price} per hour.`}`,
  pool: (machineType: string, zones: number): string =>
    `A group of identical ${machineType} machines in ${counted(zones, 'zone')}.`,
  zone: 'Nodes in one zone can fail together, and a zonal disk stays in its zone.',
};

const knobs = {
  pods: knob('Pods', 'The fewest and the most pods that it may ask for.'),
  nodes: (unit: string): Knob => knob(`Nodes ${unit}`, 'The cluster autoscaler stays within these.'),
  to: 'to',
  window: knob('Wait before removing pods', 'The stabilization window: the highest proposal in it holds.'),
  threshold: knob('Unneeded below', 'A node may go if its pods request less than this share of it.'),
  unneeded: knob('Wait before removing nodes', 'How long a node must stay unneeded.'),
  schedulable: knob('Accepts new pods', 'Off cordons the node. Its pods stay.'),
  protected: knob('Protected from scale-down', 'The cluster autoscaler never removes this node.'),
  taints: 'Taints',
  labels: 'Labels',
  addTaint: 'Add a taint',
  addLabel: 'Add a label',
  addAutoscaler: 'Add an autoscaler',
  needsTimeUnit: 'Give a time with its unit, such as 90 s or 5 min.',
  needsPercent: 'Enter a percentage from 0 to 100.',
};

/** Rows that open a form or unfold. */
const more = {
  hpa: 'Metrics, tolerance and rate limits',
  keda: 'Triggers, pausing and fallback',
  vpa: 'Bounds and container policies',
  mpa: 'Memory bounds',
  workload: 'Behaviour, placement and more',
  containers: 'Containers, limits and rollout',
  budget: 'Disruption budget',
  pool: 'Machine type, zones and size',
  node: 'Labels, and what GKE sets',
  cluster: 'Limits, zones and version',
  ca: 'Expander, delays and limits',
  nap: 'GPU limits and zones',
  settings: 'More settings',
  lesson: 'All controls of this lesson',
};

export const inspector = {
  titles: { users: 'Users', pending: 'Pending', ca: 'Node count', nap: 'New pools' },
  about,
  knobs,
  more,
  nonePending: 'No pod is Pending.',
  noAutoscaler: (name: string, app: string): string => `${app} has no ${name} at this moment.`,
  overridden: (requests: string): string => `Its pods now request ${requests} on average, not what the manifest says.`,
  inUse: (amount: string): string => `${amount} in use`,
  onNode: 'On this node',
  cpuOf: (requested: string, allocatable: string): string =>
    `${requested} of ${allocatable}${allocatable.endsWith('CPU') ? '' : ' CPU'}`,
  podsOf: (count: number, app: string): string => `${formatNumber(count)} ${app} ${count === 1 ? 'pod' : 'pods'}`,
  systemPods: 'System pods',
  containers: 'Containers',
  limit: (amounts: string): string => `limit ${amounts}`,
  readyPods: 'Ready pods',
  readyNodes: 'Ready nodes',
  now: 'Now',
  totals: 'Capacity and cost',
  nodeCount: (count: number): string => counted(count, 'node'),
};
