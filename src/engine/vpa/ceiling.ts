import { nodeShape } from '../../gke/node-shape';
import { namespaceOf, podTemplateOf } from '../../kube/manifests';
import type { VpaResource } from '../../kube/objects/autoscalers';
import { requestOf, runningContainers, type Resources } from '../../kube/requests';
import { quotaEntries, usedOf } from '../api/quota';
import { mayCreatePools } from '../cluster/compute-classes';
import { manifestsOfKind } from '../cluster/config';
import type { Pool, Workload, World } from '../cluster/world';
import { VPA_RESOURCES, type Amounts } from './amounts';
import type { ContainerRecommendation } from './recommender';

// Unlike the open-source VPA, GKE's caps recommendations at what the largest node and the quotas allow.

export interface Cap {
  resource: VpaResource;
  by: 'node' | 'quota';
  /** The most that one pod may request. */
  amount: number;
}

const amountIn = (resources: Resources, resource: VpaResource): number =>
  resource === 'cpu' ? resources.cpuMilli : resources.memoryBytes;

/** The room on one of the pool's nodes, after the pods that run on every node. */
function roomOnNode(world: World, pool: Pool, resource: VpaResource): number {
  const [node] = pool.nodes;
  if (!node) return amountIn(nodeShape(pool.spec, pool.spec.zones[0] ?? '', world.rules).allocatable, resource);
  let room = amountIn(node.allocatable, resource);
  for (const { shape } of node.pods) {
    if (shape.owner?.kind === 'DaemonSet' || shape.owner?.kind === 'Node') room -= amountIn(shape.requests, resource);
  }
  return room;
}

/** No cap under auto-provisioning, which can add a larger machine. */
export function largestNode(world: World): Amounts {
  const largest: Amounts = {};
  if (mayCreatePools(world)) return largest;
  for (const pool of world.pools.values()) {
    for (const resource of VPA_RESOURCES) {
      largest[resource] = Math.max(largest[resource] ?? 0, roomOnNode(world, pool, resource));
    }
  }
  return largest;
}

/** What the namespace's other workloads leave of the tightest quota, shared among this one's pods. */
function quotaPerPod(world: World, workload: Workload, resource: VpaResource): number {
  const { manifest, traffic } = workload;
  const pod = traffic.cohorts.at(-1)?.shape ?? { namespace: namespaceOf(manifest), spec: podTemplateOf(manifest).spec };
  let left = Infinity;
  for (const entry of quotaEntries(world, pod)) {
    if (entry.side === 'requests' && entry.resource === resource)
      left = Math.min(left, entry.hard - usedOf(world, entry, workload));
  }
  return Math.floor(left / Math.max(1, workload.replicas));
}

/** The requests of the containers for which nothing is recommended. */
function fixedRequests(workload: Workload, recommendation: ContainerRecommendation[], resource: VpaResource): number {
  let total = 0;
  for (const { name, resources } of runningContainers(podTemplateOf(workload.manifest).spec)) {
    const recommended = recommendation.find(({ containerName }) => containerName === name)?.target[resource];
    if (recommended === undefined) total += requestOf(resources, resource) ?? 0;
  }
  return total;
}

/** Lowers the recommendation in place, each container in proportion. Returns the caps that lowered a target. */
export function capRecommendation(
  world: World,
  workload: Workload,
  recommendation: ContainerRecommendation[],
  node: Amounts,
): Cap[] {
  const caps: Cap[] = [];
  const hasQuota = manifestsOfKind(world, 'ResourceQuota').length > 0;
  if (!hasQuota && (node.cpu ?? node.memory) === undefined) return caps;
  for (const resource of VPA_RESOURCES) {
    const wanted = recommendation.reduce((sum, { target }) => sum + (target[resource] ?? 0), 0);
    const onNode = node[resource] ?? Infinity;
    const amount = Math.min(onNode, hasQuota ? quotaPerPod(world, workload, resource) : Infinity);
    if (wanted === 0 || amount === Infinity) continue;
    const available = amount - fixedRequests(workload, recommendation, resource);
    for (const { lowerBound, target, upperBound, floor } of recommendation) {
      const share = (target[resource] ?? 0) / wanted;
      const most = Math.max(Math.floor(available * share), floor[resource] ?? 0);
      for (const amounts of [lowerBound, target, upperBound])
        if ((amounts[resource] ?? 0) > most) amounts[resource] = most;
    }
    if (wanted > available) caps.push({ resource, by: amount === onNode ? 'node' : 'quota', amount });
  }
  return caps;
}
