import { grouped } from '../format';
import { knob, type Knob } from '../knob';
import { counted } from './common';

/** The controls for a cluster's mode, its prices and its upgrades. */
export const gke = {
  mode: knob('Mode', 'On Autopilot, GKE runs the nodes and bills the pods’ requests. Changing it restarts the run.'),
  converted: (mode: string, dropped: number): string =>
    `The same workloads now run on ${mode}, from 0:00.${dropped > 0 ? ` Left out: ${counted(dropped, 'action')} on pools or nodes.` : ''}`,
  region: knob('Prices of', 'The region whose list prices are used.'),
  regionOfZones: 'the zones’ region',
  machineType: (region: string): Knob =>
    knob('Machine type', `List prices in ${region}. For GPUs choose N1, or a machine that has them.`),
  unpriced: (label: string): string => `${label} in us-central1`,
  preemptionRate: knob('Preempted per hour', 'The share of its nodes that Google takes back, on average, such as 5%.'),
  upgrades: 'Upgrade settings',
  strategy: knob('Strategy', 'SURGE replaces a few nodes at a time. BLUE_GREEN doubles the pool first.'),
  maxSurge: knob('Max surge', 'Extra nodes at once.', 'per zone'),
  maxUnavailable: knob('Max unavailable', 'Nodes recreated in place at once.', 'per zone'),
  batchNodeCount: knob('Batch', 'Old nodes drained at once.', 'count'),
  batchPercentage: knob('Batch', 'The share of old nodes drained at once.'),
  batchSoakDuration: knob('Batch soak', 'The wait after each batch.', 'time'),
  nodePoolSoakDuration: knob('Pool soak', 'The wait before the old nodes go.', 'time'),
  upgrade: 'Upgrade',
  replaced: (done: number, total: number): string => grouped`${done} of ${total} replaced`,
  upgrading: (pool: string): string => `${pool} is being upgraded.`,
  progress: (done: number, total: number): string => grouped`Nodes replaced: ${done} of ${total}.`,
  aboutClass: (name: string): string => `The nodes that Autopilot made for the class ${name}. It manages them itself.`,
  aboutNode: (zone: string, price: string): string =>
    `An Autopilot node in ${zone}. With the pods that it has now, it adds ${price} per hour to the bill.`,
  classes: {
    title: 'Compute classes',
    heading: (name: string): string => `Class ${name}`,
    about: 'A ComputeClass. Its pods get new nodes of the first priority that can be had.',
    label: 'Class',
    priority: (number: number, name: string): string => `Priority ${number} of the class ${name}`,
    noPriority: (name: string): string => `It matches no priority of the class ${name}`,
    nodes: (nodes: number): string => counted(nodes, 'node'),
    score: (score: number): string => `score ${score}`,
    outOfStock: 'out of stock',
    moveUp: (number: number): string => `Move priority ${number} up`,
    runOut: (number: number): string => `Put priority ${number} out of stock`,
    restock: (number: number): string => `Restock priority ${number}`,
    createsPools: knob('Create pools', 'nodePoolAutoCreation: the class makes the pools that its priorities describe.'),
    migrates: knob('Active migration', 'optimizeRulePriority: pods move to an earlier priority when it can be had.'),
    anyway: knob('Scale up anyway', 'whenUnsatisfiable: if no priority can be had, the default machines are used.'),
    unused: 'No node has been added for this class yet.',
  },
};
