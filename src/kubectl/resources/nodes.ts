import { toTimestamp } from '../../engine/cluster/clock';
import type { Node, Pod, World } from '../../engine/cluster/world';
import { formatBytes, formatMilli, KI } from '../../kube/quantity';
import { limitOf, peakOverContainers, type Resources } from '../../kube/requests';
import { formatTaint } from '../../kube/taints';
import { field, formatAge, indent, NONE, pairs, section, underlined } from '../layout';
import { AGE, defineResource, toLongDate } from './resource';

/** Scalescope simulates no kubelet version; this is that of the recorded scheduler. */
const VERSION = 'v1.34.3';

function resourceList({ cpuMilli, memoryBytes, other }: Resources, maxPods: number): Record<string, string> {
  const others = Object.entries(other).map(([name, amount]) => [name, String(amount)] as const);
  return {
    cpu: formatMilli(cpuMilli),
    memory: `${Math.floor(memoryBytes / KI)}Ki`,
    ...Object.fromEntries(others),
    pods: String(maxPods),
  };
}

function readiness({ state, trouble }: Node): { status: string; reason: string; message: string } {
  if (state === 'ready') return { status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' };
  if (trouble === 'down')
    return { status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' };
  return { status: 'False', reason: 'KubeletNotReady', message: 'node is shutting down' };
}

function body(node: Node): { spec: object; status: object } {
  return {
    spec: {
      ...(node.taints.length > 0 && { taints: node.taints }),
      ...(node.unschedulable && { unschedulable: true }),
    },
    status: {
      capacity: resourceList(node.capacity, node.maxPods),
      allocatable: resourceList(node.allocatable, node.maxPods),
      conditions: [{ type: 'Ready', ...readiness(node), lastTransitionTime: toTimestamp(node.stateChangedAt) }],
      nodeInfo: { architecture: 'amd64', kubeletVersion: VERSION, operatingSystem: 'linux' },
    },
  };
}

const share = (text: string, amount: number, allocatable: number): string =>
  `${text} (${Math.floor((100 * amount) / allocatable)}%)`;

/** CPU requests and limits, then memory requests and limits, each with its share of the node. */
function usageCells({ allocatable }: Node, pods: readonly Pod[]): string[] {
  const sum = (amountOf: (pod: Pod) => number): number => pods.reduce((total, pod) => total + amountOf(pod), 0);
  const limits = (resource: string): number =>
    sum(({ shape }) => peakOverContainers(shape.spec, ({ resources }) => limitOf(resources, resource) ?? 0));
  const cpu = [sum(({ shape }) => shape.requests.cpuMilli), limits('cpu')];
  const memory = [sum(({ shape }) => shape.requests.memoryBytes), limits('memory')];
  return [
    ...cpu.map((milli) => share(formatMilli(milli), milli, allocatable.cpuMilli)),
    ...memory.map((bytes) => share(formatBytes(bytes), bytes, allocatable.memoryBytes)),
  ];
}

function describeUsage(node: Node, { time }: World): string[] {
  const podRows = node.pods.map((pod) => [
    pod.shape.namespace,
    pod.name,
    ...usageCells(node, [pod]),
    formatAge(time - pod.createdAt),
  ]);
  const totals = usageCells(node, node.pods);
  const others = Object.keys(node.allocatable.other).map((name) => {
    const amount = node.requested.other[name] ?? 0;
    return [name, amount, amount];
  });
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
      ...underlined(
        ['Resource', 'Requests', 'Limits'],
        [['cpu', ...totals.slice(0, 2)], ['memory', ...totals.slice(2)], ...others],
      ),
    ]),
  ];
}

function details(node: Node, world: World): string[] {
  const { status, reason, message } = readiness(node);
  const ready = ['Ready', status, toLongDate(node.stateChangedAt), reason, message];
  return [
    ...field('Taints', node.taints.map(formatTaint)),
    ...field('Unschedulable', String(node.unschedulable)),
    ...section('Conditions', underlined(['Type', 'Status', 'LastTransitionTime', 'Reason', 'Message'], [ready])),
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
  columns: [['STATUS', statusCell], ['ROLES', () => NONE], AGE, ['VERSION', () => VERSION]],
  // kubectl shows addresses and system versions here. They are not simulated, and these say more.
  wideColumns: [
    ['POOL', ({ pool }) => pool.name],
    ['ZONE', ({ zone }) => zone],
    ['INSTANCE-TYPE', ({ hardware }) => hardware.machineType],
  ],
  details,
});
