import type { NodeLimits } from '../../scenario/pool-size';
import { formatNumber } from '../format';
import { knob, type Knob } from '../knob';
import { counted, listed } from './common';

const RESOURCE_NAMES = new Map([
  ['cpu', 'CPU'],
  ['memory', 'Memory'],
]);

export const panel = {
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
