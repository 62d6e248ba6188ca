import { toTimestamp } from '../../engine/base/clock';
import type { Node, Pod, World } from '../../engine/cluster/world';
import { kubernetesVersionOf } from '../../gke/rules';
import { formatMilli, KI } from '../../kube/quantity';
import type { Resources } from '../../kube/requests';
import { formatTaint } from '../../kube/taints';
import { EPHEMERAL_STORAGE } from '../../kube/well-known';
import { compareText, field, formatAge, indent, NONE, pairs, section, underlined } from '../printers';
import { formatTotal, totalOf } from './pod-totals';
import { inListOrder } from './pods';
import { AGE, defineResource, toLongDate, type CommonLines } from './resource';

const kubeletVersion = ({ settings }: World): string =>
  `v${kubernetesVersionOf(settings).replace(/^\d+\.\d+$/, '$&.0')}`;

function resourceList({ cpuMilli, memoryBytes, other }: Resources, maxPods: number): Record<string, string> {
  const others = Object.entries(other).map(
    ([name, amount]) =>
      [name, name === EPHEMERAL_STORAGE && amount % KI === 0 ? `${amount / KI}Ki` : String(amount)] as const,
  );
  return {
    cpu: formatMilli(cpuMilli),
    memory: `${Math.floor(memoryBytes / KI)}Ki`,
    ...Object.fromEntries(others),
    pods: String(maxPods),
  };
}

interface ConditionState {
  status: string;
  reason: string;
  message: string;
}

function readiness({ state, trouble }: Node): ConditionState {
  if (state === 'ready') return { status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' };
  if (trouble === 'down')
    return { status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' };
  return { status: 'False', reason: 'KubeletNotReady', message: 'node is shutting down' };
}

function memoryState(node: Node): ConditionState {
  const ready = readiness(node);
  if (ready.status === 'Unknown') return ready;
  return node.memoryPressureUntil !== null
    ? { status: 'True', reason: 'KubeletHasInsufficientMemory', message: 'kubelet has insufficient memory available' }
    : { status: 'False', reason: 'KubeletHasSufficientMemory', message: 'kubelet has sufficient memory available' };
}

function conditionsOf(node: Node): (ConditionState & { type: string; since: number })[] {
  const memory = memoryState(node);
  const since = memory.status === 'Unknown' ? node.stateChangedAt : (node.memoryPressureChangedAt ?? node.readyAt);
  return [
    { type: 'Ready', ...readiness(node), since: node.stateChangedAt },
    { type: 'MemoryPressure', ...memory, since },
  ];
}

function body(node: Node, world: World): { spec: object; status: object } {
  return {
    spec: {
      ...(node.taints.length > 0 && { taints: node.taints }),
      ...(node.unschedulable && { unschedulable: true }),
    },
    status: {
      capacity: resourceList(node.capacity, node.maxPods),
      allocatable: resourceList(node.allocatable, node.maxPods),
      conditions: conditionsOf(node).map(({ since, ...fields }) => ({
        ...fields,
        lastTransitionTime: toTimestamp(world, since),
      })),
      nodeInfo: { architecture: 'amd64', kubeletVersion: kubeletVersion(world), operatingSystem: 'linux' },
    },
  };
}

const SIDES = ['requests', 'limits'] as const;

/** The pods' requests and limits, each with its share of the node. */
function shareCells(pods: readonly Pod[], resource: string, allocatable: number): string[] {
  return SIDES.map((side) => {
    const percent = allocatable > 0 ? Math.floor((totalOf(pods, side, resource) / allocatable) * 100) : 0;
    return `${formatTotal(pods, side, resource)} (${percent}%)`;
  });
}

function describeUsage(node: Node, { time }: World): string[] {
  const { cpuMilli, memoryBytes, other } = node.allocatable;
  const { [EPHEMERAL_STORAGE]: storage = 0, ...extended } = other;
  const pods = inListOrder(node.pods);
  const podRows = pods.map((pod) => [
    pod.shape.namespace,
    pod.name,
    ...shareCells([pod], 'cpu', cpuMilli),
    ...shareCells([pod], 'memory', memoryBytes),
    formatAge(time - pod.createdAt),
  ]);
  const totals = [
    ...Object.entries({ cpu: cpuMilli, memory: memoryBytes, [EPHEMERAL_STORAGE]: storage }).map(
      ([name, allocatable]) => [name, ...shareCells(pods, name, allocatable)],
    ),
    ...Object.keys(extended).map((name) => [name, ...SIDES.map((side) => formatTotal(pods, side, name))]),
  ];
  return [
    ...field('Non-terminated Pods', `(${node.pods.length} in total)`),
    ...indent(
      underlined(
        ['Namespace', 'Name', 'CPU Requests', 'CPU Limits', 'Memory Requests', 'Memory Limits', 'Age'],
        podRows,
      ),
    ),
    ...section('Allocated resources', [
      '(Total limits may be over 100 percent, i.e., overcommitted.)',
      ...underlined(['Resource', 'Requests', 'Limits'], totals),
    ]),
  ];
}

function details(node: Node, world: World, { created, metadata }: CommonLines): string[] {
  const taints = node.taints.toSorted((a, b) => compareText(`${a.effect},${a.key}`, `${b.effect},${b.key}`));
  const conditions = conditionsOf(node).map(({ type, status, since, reason, message }) => [
    type,
    status,
    toLongDate(world, since),
    reason,
    message,
  ]);
  return [
    ...field('Roles', NONE),
    ...metadata,
    ...created,
    ...field('Taints', taints.map(formatTaint)),
    ...field('Unschedulable', String(node.unschedulable)),
    ...section('Conditions', underlined(['Type', 'Status', 'LastTransitionTime', 'Reason', 'Message'], conditions)),
    ...section('Capacity', pairs(resourceList(node.capacity, node.maxPods), ':\t')),
    ...section('Allocatable', pairs(resourceList(node.allocatable, node.maxPods), ':\t')),
    ...describeUsage(node, world),
  ];
}

const statusCell = ({ state, unschedulable }: Node): string =>
  `${state === 'ready' ? 'Ready' : 'NotReady'}${unschedulable ? ',SchedulingDisabled' : ''}`;

export const nodes = defineResource<Node>({
  kind: 'Node',
  apiVersion: 'v1',
  plural: 'nodes',
  short: 'no',
  namespaced: false,
  sources: (world) => world.registeredNodes,
  identify: ({ name, labels, annotations, readyAt }) => ({ name, labels, annotations, createdAt: readyAt }),
  body,
  columns: [['STATUS', statusCell], ['ROLES', () => NONE], AGE, ['VERSION', (_, world) => kubeletVersion(world)]],
  // kubectl shows addresses and system versions here. They are not simulated, so other columns are shown.
  wideColumns: [
    ['POOL', ({ pool }) => pool.name],
    ['ZONE', ({ zone }) => zone],
    ['INSTANCE-TYPE', ({ hardware }) => hardware.machineType],
  ],
  details,
});
