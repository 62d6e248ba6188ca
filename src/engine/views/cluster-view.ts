import { isAutoscaler, targetAppOf } from '../../kube/manifests';
import { GPU_RESOURCE } from '../../kube/well-known';
import { removalOutlook } from '../ca/report';
import { podKey } from '../cluster/pods';
import type { Node, Pod, Pool, Workload, World } from '../cluster/world';
import { viewHpa } from '../hpa/report';
import { projectQueue } from '../traffic/serving';
import { usageOf } from '../traffic/traffic';
import { contestedResources, viewVpa } from '../vpa/report';
import { isRollingOut } from '../workloads/controller';
import { countPendingByWorkload, measurePerPod, measureTotals } from './totals';
import type { Amounts, ClusterView, ConfigView, NodeView, PodStatus, PodView, PoolView, WorkloadView } from './views';

// Beyond these, one message per frame would cost the page more than drawing it.
const MAX_PODS_DRAWN = 3000;
const MAX_PENDING_PODS_DRAWN = 300;

const amounts = ({ cpuMilli, memoryBytes }: Amounts): Amounts => ({ cpuMilli, memoryBytes });

export function podStatus(pod: Pod): PodStatus {
  if (pod.deletedAt !== null) return 'terminating';
  if (!pod.node) return 'pending';
  if (pod.node.trouble === 'down') return 'lost';
  if (pod.ready) return 'ready';
  return pod.phase === 'Running' && pod.runningSince === null ? 'crashing' : 'starting';
}

function viewPod(pod: Pod): PodView {
  const { app, system } = pod.workload;
  const requested = amounts(pod.shape.requests);
  return {
    name: podKey(pod),
    app,
    system,
    status: podStatus(pod),
    requested,
    used: usageOf(pod),
    restarts: pod.restarts,
  };
}

function nodeStatus(world: World, node: Node): Pick<NodeView, 'status' | 'dueAt'> {
  if (node.state === 'booting') return { status: 'booting', dueAt: node.readyAt };
  if (node.state === 'failed') return { status: 'failed', dueAt: null };
  if (node.trouble === 'reclaim') return { status: 'reclaimed', dueAt: null };
  if (node.trouble === 'down') return { status: 'notReady', dueAt: null };
  if (node.trouble !== null) return { status: 'draining', dueAt: null };
  return removalOutlook(world, node) ?? { status: node.unschedulable ? 'cordoned' : 'ready', dueAt: null };
}

function viewNode(world: World, node: Node, withPods: boolean): NodeView {
  const used = { cpuMilli: 0, memoryBytes: 0 };
  for (const pod of node.pods) {
    const usage = usageOf(pod);
    used.cpuMilli += usage.cpuMilli;
    used.memoryBytes += usage.memoryBytes;
  }
  const { name, zone, slot, ownLabels, ownTaints, liftedLabels, liftedTaints, unschedulable, annotations } = node;
  return {
    name,
    pool: node.pool.name,
    zone,
    ...nodeStatus(world, node),
    slot,
    allocatable: amounts(node.allocatable),
    requested: amounts(node.requested),
    used,
    gpus: node.allocatable.other[GPU_RESOURCE] ?? 0,
    podCount: node.pods.length,
    pods: withPods ? node.pods.map(viewPod) : null,
    ownLabels,
    ownTaints,
    liftedLabels,
    liftedTaints,
    unschedulable,
    annotations,
  };
}

function viewPool(world: World, { name, autoProvisioned, readyAt, nodes }: Pool): PoolView {
  const billed = [...nodes].filter(({ state }) => state !== 'failed');
  return {
    name,
    autoProvisioned,
    dueAt: readyAt > world.time ? readyAt : null,
    readyNodes: billed.filter(({ state }) => state === 'ready').length,
    targetNodes: billed.length,
    costPerHour: billed.reduce((sum, node) => sum + node.pricePerHour, 0),
  };
}

const AUTOSCALER_BADGES = { VerticalPodAutoscaler: 'VPA', MultidimPodAutoscaler: 'MPA' } as Partial<
  Record<string, 'VPA' | 'MPA'>
>;

export function autoscalersByApp(world: World): Map<string, WorkloadView['autoscalers']> {
  const byApp = new Map<string, WorkloadView['autoscalers']>();
  for (const manifest of world.manifests.values()) {
    if (!isAutoscaler(manifest)) continue;
    const app = targetAppOf(manifest);
    byApp.set(app, [...new Set([...(byApp.get(app) ?? []), AUTOSCALER_BADGES[manifest.kind] ?? ('HPA' as const)])]);
  }
  return byApp;
}

function viewWorkload(world: World, workload: Workload): Omit<WorkloadView, 'pendingPods' | 'autoscalers'> {
  const { app, replicas, readyPods, traffic } = workload;
  const pools = new Set<string>();
  for (const { node } of workload.pods) if (node) pools.add(node.pool.name);
  return {
    app,
    kind: workload.manifest.kind,
    replicas,
    readyPods,
    rollingOut: isRollingOut(workload),
    offered: traffic.offered,
    served: traffic.served,
    backlog: traffic.behavior.queue ? projectQueue(world, traffic).queued : null,
    latencyMs: traffic.latencyMs,
    ...measurePerPod(workload),
    pools: [...pools],
    hpa: viewHpa(world, workload),
    vpa: viewVpa(world, workload),
    contested: contestedResources(world, workload),
  };
}

export function viewCluster(world: World): ClusterView {
  const pending = countPendingByWorkload(world);
  const autoscalers = autoscalersByApp(world);
  const withPods = world.pods.size - world.pendingPods.size <= MAX_PODS_DRAWN;
  return {
    time: world.time,
    totals: measureTotals(world),
    workloads: [...world.workloads.values()]
      .filter(({ system }) => !system)
      .map((workload) => ({
        ...viewWorkload(world, workload),
        pendingPods: pending.get(workload) ?? 0,
        autoscalers: autoscalers.get(workload.app) ?? [],
      })),
    pools: [...world.pools.values()].map((pool) => viewPool(world, pool)),
    nodes: [...world.nodes.values()].map((node) => viewNode(world, node, withPods)),
    pendingPods: [...world.pendingPods].slice(0, MAX_PENDING_PODS_DRAWN).map(viewPod),
  };
}

export function viewConfig(world: World): ConfigView {
  return {
    settings: world.settings,
    pools: [...world.pools.values()].map(({ spec }) => spec),
    manifests: [...world.manifests.values()],
    apps: Object.fromEntries([...world.appSpecs].filter(([app]) => world.workloads.has(app))),
    faults: world.faults,
  };
}
