import { GENERAL_PURPOSE } from '../../gke/autopilot-classes';
import { groupBy } from '../../kube/group-by';
import { isScaler, targetAppOf } from '../../kube/manifests';
import { EPHEMERAL_STORAGE, GPU_RESOURCE, LABEL } from '../../kube/well-known';
import { awaitedNodes, podToExplain } from '../ca-gke/findings/awaited-nodes';
import { removalOutlook } from '../ca-gke/report';
import { rankInClass } from '../ca/pool-groups';
import { isKeptByPool } from '../cloud/pools';
import { progressOf, upgradeStageOf } from '../cloud/upgrade-report';
import { nodeCostPerHour } from '../cluster/billing';
import { usageOf } from '../cluster/meters';
import { podKey } from '../cluster/pods';
import type { Node, Pod, Pool, Workload, World } from '../cluster/world';
import { isRollingOut } from '../controllers/controller';
import { inspectHeldUpdate } from '../controllers/held-update';
import { isPastDeadline } from '../controllers/progress';
import { viewHpa } from '../hpa/report';
import { findBottleneck } from '../traffic/bottleneck';
import { projectQueue } from '../traffic/serving';
import { contestedResources, viewVpa } from '../vpa/report';
import { viewNodeGauges } from './gauges-nodes';
import { viewAppGauges } from './gauges-pods';
import { viewBackends, viewFlows } from './flows';
import { viewJob } from './job-states';
import { appsByChosenPool, requestedByApp, viewDisks } from './placement-view';
import { countPendingByWorkload, measurePerPod, measureTotals } from './totals';
import type { Amounts, ClusterView, ConfigView, NodeView, PodStatus, PodView, PoolView, WorkloadView } from './views';

/** The nodes and pods to list individually. The rest of the cluster is only counted. */
export interface Scope {
  nodes: Iterable<Node>;
  hasPodsShown: (node: Node) => boolean;
  pendingPods: Iterable<Pod>;
}

const amounts = ({ cpuMilli, memoryBytes }: Amounts): Amounts => ({ cpuMilli, memoryBytes });

export function podStatus(pod: Pod): PodStatus {
  if (pod.deletedAt !== null) return 'terminating';
  if (!pod.node) return 'pending';
  if (pod.node.trouble === 'down') return 'lost';
  if (pod.ready) return 'ready';
  return pod.phase === 'Running' && pod.runningSince === null ? 'crashing' : 'starting';
}

export function viewPod(pod: Pod): PodView {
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

export function nodeStatus(world: World, node: Node): Pick<NodeView, 'status' | 'dueAt'> {
  if (node.state === 'booting') return { status: 'booting', dueAt: node.readyAt };
  if (node.state === 'failed') return { status: 'failed', dueAt: null };
  if (node.trouble === 'reclaim') return { status: 'reclaimed', dueAt: null };
  if (node.trouble === 'down') return { status: 'notReady', dueAt: null };
  const upgrading = node.upgrade && upgradeStageOf(node);
  if (upgrading) return { status: 'upgrading', dueAt: upgrading.until };
  if (node.trouble !== null) return { status: 'draining', dueAt: null };
  const removal = removalOutlook(world, node);
  // A node is empty after a drain, and so unneeded, but it is the cordon that keeps pods off it.
  if (node.unschedulable && removal?.status !== 'draining')
    return { status: 'cordoned', dueAt: removal?.dueAt ?? null };
  return removal ?? { status: 'ready', dueAt: null };
}

export function usedOn(node: Node): Amounts {
  const used = { cpuMilli: 0, memoryBytes: 0 };
  for (const pod of node.pods) {
    const usage = usageOf(pod);
    used.cpuMilli += usage.cpuMilli;
    used.memoryBytes += usage.memoryBytes;
  }
  return used;
}

function viewNode(world: World, node: Node, withPods: boolean): NodeView {
  const { name, zone, slot, ownLabels, ownTaints, liftedLabels, liftedTaints, unschedulable, annotations } = node;
  return {
    name,
    pool: node.pool.name,
    zone,
    hardware: node.hardware,
    ...nodeStatus(world, node),
    since: node.stateChangedAt,
    slot,
    allocatable: amounts(node.allocatable),
    requested: amounts(node.requested),
    used: usedOn(node),
    gpus: node.allocatable.other[GPU_RESOURCE] ?? 0,
    costPerHour: nodeCostPerHour(node),
    storage: {
      allocatable: node.allocatable.other[EPHEMERAL_STORAGE] ?? 0,
      requested: node.requested.other[EPHEMERAL_STORAGE] ?? 0,
    },
    memoryPressureUntil: node.memoryPressureUntil,
    podCount: node.pods.length,
    pods: withPods ? node.pods.map(viewPod) : null,
    requestedByApp: requestedByApp(node),
    ownLabels,
    ownTaints,
    liftedLabels,
    liftedTaints,
    unschedulable,
    annotations,
  };
}

function viewPool(world: World, { name, autoProvisioned, readyAt, nodes, spec, upgrade }: Pool): PoolView {
  const [oldest] = nodes;
  const machineTypes = new Set([spec.machineType]);
  const view = {
    name,
    autoProvisioned,
    dueAt: readyAt > world.time ? readyAt : null,
    readyNodes: 0,
    targetNodes: 0,
    bootingNodes: 0,
    gpusPerNode: oldest?.allocatable.other[GPU_RESOURCE] ?? 0,
    nodesByZone: new Map<string, number>(),
    upgrade: upgrade && progressOf(upgrade),
    computeClass: spec.labels?.[LABEL.computeClass] ?? (world.settings.mode === 'autopilot' ? GENERAL_PURPOSE : null),
    standing: rankInClass(world, spec) ?? null,
    costPerHour: 0,
  };
  for (const node of nodes) {
    const { state, zone } = node;
    machineTypes.add(node.hardware.machineType);
    if (isKeptByPool(node)) view.nodesByZone.set(zone, (view.nodesByZone.get(zone) ?? 0) + 1);
    if (state === 'failed') continue;
    if (state === 'ready') view.readyNodes++;
    if (state === 'booting') view.bootingNodes++;
    view.targetNodes++;
    view.costPerHour += nodeCostPerHour(node);
  }
  return { ...view, formerMachineTypes: [...machineTypes].slice(1) };
}

const AUTOSCALER_BADGES = { VerticalPodAutoscaler: 'VPA', MultidimPodAutoscaler: 'MPA' } as Partial<
  Record<string, 'VPA' | 'MPA'>
>;

export function autoscalersByApp(world: World): Map<string, WorkloadView['autoscalers']> {
  const byApp = new Map<string, WorkloadView['autoscalers']>();
  for (const manifest of world.manifests.values()) {
    if (!isScaler(manifest)) continue;
    const app = targetAppOf(manifest);
    byApp.set(app, [...new Set([...(byApp.get(app) ?? []), AUTOSCALER_BADGES[manifest.kind] ?? ('HPA' as const)])]);
  }
  return byApp;
}

function poolsHolding(world: World, workload: Workload): string[] {
  const pools = new Set<string>();
  for (const { node } of workload.pods) {
    if (node && pools.add(node.pool.name).size === world.pools.size) break;
  }
  return [...pools];
}

function viewWorkload(world: World, workload: Workload): Omit<WorkloadView, 'pendingPods' | 'awaited' | 'autoscalers'> {
  const { app, replicas, readyPods, traffic } = workload;
  return {
    app,
    kind: workload.manifest.kind,
    replicas,
    readyPods,
    rollingOut: isRollingOut(workload),
    updateHeld: inspectHeldUpdate(world, workload) !== null,
    stalled: isPastDeadline(workload),
    podsRefused: workload.creationRefused !== null,
    job: viewJob(workload),
    offered: traffic.offered,
    served: traffic.served,
    backlog: traffic.behavior.queue ? projectQueue(world, traffic).queued : null,
    latencyMs: traffic.latencyMs,
    waitMs: 1000 * traffic.behavior.waitSeconds,
    bottleneck: findBottleneck(workload),
    ...measurePerPod(workload),
    pools: poolsHolding(world, workload),
    hpa: viewHpa(world, workload),
    vpa: viewVpa(world, workload),
    contested: contestedResources(world, workload),
  };
}

const countAwaited = (places: [Pod, Node][]): ClusterView['awaited'] => ({
  pods: places.length,
  nodes: new Set(places.map(([, node]) => node)).size,
});

const everything = (world: World): Scope => ({
  nodes: world.nodes.values(),
  hasPodsShown: () => true,
  pendingPods: world.pendingPods,
});

export function viewCluster(world: World, scope = everything(world)): ClusterView {
  const pending = countPendingByWorkload(world);
  const autoscalers = autoscalersByApp(world);
  const awaited = [...awaitedNodes(world)];
  const awaitedByApp = groupBy(awaited, ([pod]) => pod.workload);
  const representative = podToExplain(world, world.pendingPods);
  return {
    time: world.time,
    totals: measureTotals(world),
    workloads: [...world.workloads.values()]
      .filter(({ system }) => !system)
      .map((workload) => ({
        ...viewWorkload(world, workload),
        pendingPods: pending.get(workload) ?? 0,
        awaited: countAwaited(awaitedByApp.get(workload) ?? []),
        autoscalers: autoscalers.get(workload.app) ?? [],
      })),
    flows: viewFlows(world),
    backends: viewBackends(world),
    pools: [...world.pools.values()].map((pool) => viewPool(world, pool)),
    nodes: Array.from(scope.nodes, (node) => viewNode(world, node, scope.hasPodsShown(node))),
    disks: viewDisks(world),
    pendingPods: Array.from(scope.pendingPods, viewPod),
    awaited: countAwaited(awaited),
    podToExplain: representative ? podKey(representative) : null,
    appToExplain: representative?.workload.app ?? null,
    gauges: { apps: viewAppGauges(world), ...viewNodeGauges(world, representative) },
  };
}

export function viewConfig(world: World): ConfigView {
  return {
    settings: world.settings,
    pools: [...world.pools.values()].map(({ spec }) => spec),
    affinities: appsByChosenPool(world),
    manifests: [...world.manifests.values()],
    apps: Object.fromEntries([...world.appSpecs].filter(([app]) => world.workloads.has(app))),
    backends: Object.fromEntries(world.backends),
    faults: world.faults,
  };
}
