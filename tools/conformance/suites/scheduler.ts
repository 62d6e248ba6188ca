import { deepStrictEqual } from 'node:assert';
import {
  createPodShape,
  placePod,
  type PlaceablePod,
  type PlacementNode,
  type PodShape,
  type VolumeNeeds,
} from '../../../src/engine/cluster/placement';
import { NodeChooser } from '../../../src/engine/scheduler/chooser';
import { createSchedulerState } from '../../../src/engine/scheduler/controller';
import { diagnose } from '../../../src/engine/scheduler/diagnosis';
import { Nominations } from '../../../src/engine/scheduler/nominations';
import { planPreemption } from '../../../src/engine/scheduler/preemption';
import { Ranking, type Candidate, type SchedulingContext } from '../../../src/engine/scheduler/ranking';
import { Snapshot } from '../../../src/engine/scheduler/snapshot';
import type { PodSpec, ResourceList } from '../../../src/kube/objects/pod';
import { noResources, toAmount } from '../../../src/kube/requests';
import type { Labels, LabelSelector } from '../../../src/kube/selectors';
import type { Taint } from '../../../src/kube/taints';
import { LABEL } from '../../../src/kube/well-known';
import { budgetsAmong } from './budgets';

export interface RecordedPod {
  name?: string;
  namespace?: string;
  labels?: Labels;
  spec: Partial<PodSpec>;
  replicaSetSelector?: LabelSelector;
  startTime?: number;
  deleting?: boolean;
  /** Not recorded: the suite of volume binding works it out from the case's claims. */
  volumes?: VolumeNeeds | null;
}

interface RecordedNode {
  name: string;
  labels?: Labels;
  taints?: Taint[];
  unschedulable?: boolean;
  allocatable: ResourceList;
}

export interface SchedulerCase {
  profile: 'default' | 'most-allocated';
  nodes: RecordedNode[];
  pods: RecordedPod[];
  pdbs?: { selector: LabelSelector; disruptionsAllowed: number }[];
  pod: RecordedPod;
  expect: { feasible?: string[]; best?: string[] };
}

/** The recorder gives each case a namespace of its own. */
export const NAMESPACE = 'case';

function toShape({ namespace = NAMESPACE, labels = {}, spec, replicaSetSelector, volumes }: RecordedPod): PodShape {
  const owner = replicaSetSelector ? { kind: 'ReplicaSet', name: 'owner', selector: replicaSetSelector } : null;
  const complete = { containers: [{ name: 'main' }], ...spec };
  return createPodShape({ app: 'app', namespace, labels, annotations: {}, owner, spec: complete, volumes });
}

function toPod(pod: RecordedPod): PlaceablePod {
  const times = { createdAt: 0, startedAt: pod.startTime ?? null, deletedAt: pod.deleting ? 0 : null };
  return { name: pod.name ?? '', shape: toShape(pod), nominatedNode: null, ...times };
}

function toNode(recorded: RecordedNode, pods: RecordedPod[]): PlacementNode {
  const amounts = Object.entries(recorded.allocatable).map(([name, value]) => [name, toAmount(name, value)] as const);
  const { cpu = 0, memory = 0, pods: maxPods = 0, ...other } = Object.fromEntries(amounts);
  const node: PlacementNode = {
    name: recorded.name,
    labels: { [LABEL.hostname]: recorded.name, ...recorded.labels },
    taints: recorded.taints ?? [],
    unschedulable: recorded.unschedulable ?? false,
    allocatable: { cpuMilli: cpu, memoryBytes: memory, other },
    maxPods,
    pods: [],
    requested: noResources(),
    revision: 0,
  };
  for (const pod of pods) if (pod.spec.nodeName === node.name) placePod(node, toPod(pod));
  return node;
}

/** Enough for each of the tied nodes to be chosen at least once. */
const TIE_BREAK_DRAWS = 200;

/** Every node that the playground's chooser can pick for the pod. */
function chosenNodes(context: SchedulingContext, shape: PodShape): PlacementNode[] {
  const chooser = new NodeChooser(context, createSchedulerState(1));
  const chosen = new Set(Array.from({ length: TIE_BREAK_DRAWS }, () => chooser.choose(shape)));
  return [...chosen].filter((node) => node !== null);
}

function describeScheduled(context: SchedulingContext, shape: PodShape, chosen: PlacementNode[]): object {
  const ranking = new Ranking(context, shape, context.snapshot.nodes);
  const feasible = ranking.rank();
  const names = (nodes: readonly { name: string }[]): string[] => nodes.map(({ name }) => name).sort();
  const byNode = (read: (candidate: Candidate) => number): object =>
    Object.fromEntries(feasible.map((candidate) => [candidate.node.name, read(candidate)]));
  const result = {
    outcome: 'scheduled',
    feasible: names(feasible.map(({ node }) => node)),
    best: names(chosen),
  };
  // The real scheduler logs no scores when there is nothing to choose from.
  if (feasible.length === 1) return result;
  const scores = ranking.plugins.map((plugin) => [plugin, byNode((candidate) => candidate.scores[plugin])] as const);
  return { ...result, scores: Object.fromEntries(scores), totals: byNode(({ total }) => total) };
}

function describeFailed(context: SchedulingContext, shape: PodShape, { pdbs = [] }: SchedulerCase): object {
  const { nodes } = context.snapshot;
  const budgets = pdbs.map((budget) => ({ ...budget, name: 'budget', namespace: NAMESPACE }));
  const preemption = planPreemption(context, shape, nodes, budgetsAmong(budgets));
  const { message } = diagnose(context, shape, nodes, preemption !== null);
  if (!preemption) return { outcome: 'unschedulable', message };
  const victims = preemption.victims.map(({ name }) => name).sort();
  return { outcome: 'preempting', message, nominatedNodeName: preemption.node.name, victims };
}

export function check(recorded: SchedulerCase): void {
  const snapshot = new Snapshot(recorded.nodes.map((node) => toNode(node, recorded.pods)));
  const strategy = recorded.profile === 'most-allocated' ? 'MostAllocated' : 'LeastAllocated';
  const context: SchedulingContext = { snapshot, nominations: new Nominations(snapshot), strategy };
  const shape = toShape(recorded.pod);
  const chosen = chosenNodes(context, shape);
  const actual =
    chosen.length > 0 ? describeScheduled(context, shape, chosen) : describeFailed(context, shape, recorded);
  const { expect } = recorded;
  const sorted = expect.feasible && { feasible: expect.feasible.toSorted(), best: expect.best?.toSorted() };
  deepStrictEqual(actual, { ...expect, ...sorted });
}
