import type { CaNode, Template } from '../../../../src/engine/ca/host';
import {
  createPodShape,
  type PlaceablePod,
  type PlacementNode,
  type PodShape,
} from '../../../../src/engine/cluster/placement';
import type { ResourceList } from '../../../../src/kube/objects/pod';
import { noResources, toAmount, type Resources } from '../../../../src/kube/requests';
import { DEFAULT_NAMESPACE, LABEL, SYSTEM_NAMESPACE } from '../../../../src/kube/well-known';
import type { RecordedGroup, RecordedWorkload } from './recorded';

export interface StandInPod extends PlaceablePod {
  /** It replaces an evicted pod. */
  replacement: boolean;
}

type Condition = { -readonly [Key in 'state' | 'stateChangedAt' | 'annotations']: CaNode[Key] };

export interface StandInNode extends PlacementNode<StandInPod>, Condition, Pick<CaNode, 'capacity' | 'readyAt'> {
  readonly group: RecordedGroup;
}

export function shapeOf(workload: RecordedWorkload, ownerKind = workload.kind ?? 'ReplicaSet'): PodShape {
  const { name, requests, initRequests, hostPort, annotations = {}, namespace, ...spec } = workload;
  return createPodShape({
    app: name,
    namespace: namespace ?? (['DaemonSet', 'Node'].includes(ownerKind) ? SYSTEM_NAMESPACE : DEFAULT_NAMESPACE),
    labels: { app: name },
    annotations,
    owner: ownerKind === 'Pod' ? null : { kind: ownerKind, name },
    spec: {
      ...spec,
      containers: [{ name, resources: { requests }, ports: hostPort ? [{ containerPort: hostPort, hostPort }] : [] }],
      initContainers: initRequests && [{ name: 'init', resources: { requests: initRequests } }],
    },
  });
}

function resourcesOf({ cpu = 0, memory = 0, pods: _pods, ...other }: ResourceList): Resources {
  const amounts = Object.entries(other).map(([name, quantity]) => [name, toAmount(name, quantity)] as const);
  return {
    cpuMilli: toAmount('cpu', cpu),
    memoryBytes: toAmount('memory', memory),
    other: Object.fromEntries(amounts),
  };
}

export function machineOf(
  { template }: RecordedGroup,
  overrides?: ResourceList,
): Omit<Template, 'shapes' | 'copiedFrom'> {
  const allocatable = { ...template.allocatable, ...overrides };
  return {
    labels: template.labels,
    taints: template.taints ?? [],
    capacity: resourcesOf(template.capacity),
    allocatable: resourcesOf(allocatable),
    maxPods: Number(allocatable.pods),
  };
}

export function instanceOf(
  group: RecordedGroup,
  name: string,
  readyAt: number,
  allocatable?: ResourceList,
): StandInNode {
  const machine = machineOf(group, allocatable);
  return {
    ...machine,
    name,
    group,
    labels: { ...machine.labels, [LABEL.hostname]: name },
    unschedulable: false,
    pods: [],
    requested: noResources(),
    revision: 0,
    annotations: {},
    state: 'booting',
    stateChangedAt: readyAt,
    readyAt,
  };
}

export function named<T extends { name: string }>(items: readonly T[], name: string): T {
  const item = items.find((other) => other.name === name);
  if (!item) throw new Error(`The case does not define "${name}"`);
  return item;
}
