import { matchesNodeTerm } from '../../kube/node-affinity';
import type { PodSpec } from '../../kube/objects/pod';
import { MI } from '../../kube/quantity';
import { peakOverContainers, requestOf } from '../../kube/requests';
import { isTolerated } from '../../kube/taints';
import type { PlacementNode, PodShape } from '../cluster/placement';
import { perShape } from './per-shape';
import type { SnapshotNode } from './snapshot';

// Each score plugin's raw score for one node, before normalisation.

export const SCORE_WEIGHTS = {
  TaintToleration: 3,
  NodeAffinity: 2,
  NodeResourcesFit: 1,
  NodeResourcesBalancedAllocation: 1,
  PodTopologySpread: 2,
  InterPodAffinity: 2,
} as const;
export type ScorePlugin = keyof typeof SCORE_WEIGHTS;
export const MAX_SCORE = 100;

export const share = (part: number, whole: number): number => (whole === 0 ? 0 : ((MAX_SCORE * part) / whole) | 0);

/** Whether NodeResourcesFit prefers empty nodes or full ones. */
export type FitStrategy = 'LeastAllocated' | 'MostAllocated';

interface Load {
  cpuMilli: number;
  memoryBytes: number;
}

const ASSUMED_CPU_MILLI = 100;
const ASSUMED_MEMORY_BYTES = 200 * MI;

const assumedRequest = (spec: PodSpec, resource: string, assumed: number): number =>
  peakOverContainers(spec, ({ resources }) => requestOf(resources, resource) ?? assumed);

/** A container with no request is scored as a small one, or such pods would all pile onto one node. */
const incomingLoad = perShape(({ spec }): Load => ({
  cpuMilli: assumedRequest(spec, 'cpu', ASSUMED_CPU_MILLI),
  memoryBytes: assumedRequest(spec, 'memory', ASSUMED_MEMORY_BYTES),
}));

/** A pod-level request counts only once the pod is bound. */
const boundLoad = perShape((shape): Load => {
  const assumed = incomingLoad(shape);
  if (!shape.spec.resources) return assumed;
  const { cpuMilli, memoryBytes } = shape.requests;
  return { cpuMilli: cpuMilli || assumed.cpuMilli, memoryBytes: memoryBytes || assumed.memoryBytes };
});

/** Incremental: adds only the pods placed since the last call. */
function nodeLoad(node: SnapshotNode): Load {
  const load = (node.scoredLoad ??= { cpuMilli: 0, memoryBytes: 0, pods: 0 });
  for (let pod; load.pods < node.pods.length && (pod = node.pods[load.pods]); load.pods++) {
    const { cpuMilli, memoryBytes } = boundLoad(pod.shape);
    load.cpuMilli += cpuMilli;
    load.memoryBytes += memoryBytes;
  }
  return load;
}

function allocationScore(used: number, allocatable: number, strategy: FitStrategy): number {
  if (allocatable === 0) return 0;
  const capped = Math.min(used, allocatable);
  return Math.floor((MAX_SCORE * (strategy === 'MostAllocated' ? capped : allocatable - capped)) / allocatable);
}

export function resourcesFitScore(shape: PodShape, node: SnapshotNode, strategy: FitStrategy): number {
  const present = nodeLoad(node);
  const incoming = incomingLoad(shape);
  const { cpuMilli, memoryBytes } = node.allocatable;
  const cpu = allocationScore(present.cpuMilli + incoming.cpuMilli, cpuMilli, strategy);
  const memory = allocationScore(present.memoryBytes + incoming.memoryBytes, memoryBytes, strategy);
  return cpuMilli === 0 || memoryBytes === 0 ? cpu + memory : Math.floor((cpu + memory) / 2);
}

/** Highest where CPU and memory would be equally full. */
export function balanceScore({ requests }: PodShape, { requested, allocatable }: PlacementNode): number {
  if (allocatable.cpuMilli === 0 || allocatable.memoryBytes === 0) return MAX_SCORE;
  const cpu = Math.min(1, (requested.cpuMilli + requests.cpuMilli) / allocatable.cpuMilli);
  const memory = Math.min(1, (requested.memoryBytes + requests.memoryBytes) / allocatable.memoryBytes);
  return Math.trunc((1 - Math.abs((cpu - memory) / 2)) * MAX_SCORE);
}

export function countSoftTaints({ spec }: PodShape, { taints }: PlacementNode): number {
  let count = 0;
  for (const taint of taints) if (taint.effect === 'PreferNoSchedule' && !isTolerated(taint, spec.tolerations)) count++;
  return count;
}

export const preferredNodeTerms = perShape(
  ({ spec }) => spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [],
);

export function preferredWeight(shape: PodShape, node: PlacementNode): number {
  let total = 0;
  for (const { weight, preference } of preferredNodeTerms(shape))
    if (matchesNodeTerm(preference, node)) total += weight;
  return total;
}
