import { nodeShape } from '../../gke/node-shape';
import { resolveRules } from '../../gke/rules';
import { clusterWideSystemPods, perNodeSystemPods } from '../../gke/system-pods';
import { replicasOf } from '../../kube/defaults';
import { podTemplateOf, type WorkloadManifest } from '../../kube/manifests';
import { podRequests, type Resources } from '../../kube/requests';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, DEFAULT_POOL, type PoolSpec } from '../cluster-spec';

/** Pods do not pack without gaps. */
const USABLE_SHARE = 0.85;
const ROOM_TO_GROW = 3;
/** GKE's limit for a pool in one zone. */
const MOST_NODES = 1000;

const requestsOf = (workload: WorkloadManifest): Resources => podRequests(podTemplateOf(workload).spec);

/** The default pool, or a larger one of its kind if it has no room for these workloads. */
export function assumedPool(workloads: WorkloadManifest[]): PoolSpec {
  const rules = resolveRules(DEFAULT_CLUSTER.rules);
  const { allocatable } = nodeShape({ ...DEFAULT_POOL, machineType: DEFAULT_MACHINE_TYPE }, '', rules);
  const all = [...perNodeSystemPods(rules.systemPodSet), ...clusterWideSystemPods(rules.systemPodSet), ...workloads];
  const daemons = all.filter(({ kind }) => kind === 'DaemonSet').map(requestsOf);
  const replicated = all.map((workload) => ({ pods: replicasOf(workload) ?? 0, requests: requestsOf(workload) }));

  function nodesFor(resource: 'cpuMilli' | 'memoryBytes'): number {
    const room = daemons.reduce((left, requests) => left - requests[resource], allocatable[resource]);
    // More nodes are no help to a pod that fits on none.
    const shares = replicated
      .filter(({ requests }) => requests[resource] <= room)
      .map(({ pods, requests }) => pods * Math.min(1, requests[resource] / (USABLE_SHARE * room) || 0));
    return Math.ceil(shares.reduce((sum, share) => sum + share, 0));
  }

  const nodes = Math.min(MOST_NODES, Math.max(nodesFor('cpuMilli'), nodesFor('memoryBytes')));
  if (nodes <= DEFAULT_POOL.nodes) return DEFAULT_POOL;
  const maxNodes = Math.min(MOST_NODES, Math.max(DEFAULT_POOL.autoscaling.maxNodes, ROOM_TO_GROW * nodes));
  return { ...DEFAULT_POOL, nodes, autoscaling: { ...DEFAULT_POOL.autoscaling, maxNodes } };
}
