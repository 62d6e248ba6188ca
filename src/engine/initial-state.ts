import { resolveRules } from '../gke/rules';
import { replicaRanges } from '../kube/live-replicas';
import { isScalable } from '../kube/manifests';
import { declaredPools, withDefaultSettings } from '../scenario/cluster-spec';
import type { Scenario } from '../scenario/scenario';
import { startOf } from '../scenario/start-time';
import { applyManifest } from './actions/manifests';
import { expectValues, FRACTION, noObjects } from './base/v8-shapes';
import { createCaState } from './ca-gke/controller';
import { createPool } from './cloud/pools';
import { createBill } from './cluster/billing';
import { createStorage } from './cluster/storage';
import { createTimerQueue } from './cluster/timers';
import type { Node, Pod, Workload, World } from './cluster/world';
import { reconcileWorkloads } from './controllers/controller';
import { trackProgress } from './controllers/progress';
import { installSystemPods } from './controllers/system';
import { addNodeForPendingPod } from './fit-pools';
import { createHistory, recordDecision } from './history/history';
import { createHpaState, reconfigureHpas } from './hpa/controller';
import { updateTraffic } from './kubelet/usage';
import { createSchedulerState, fitsOnNode, schedulePendingPods } from './scheduler/controller';
import { checkNode, hasRoom } from './scheduler/node-filters';
import { createCallGraph } from './traffic/call-graph';
import { publishExternalMetrics, sampleInitialPods } from './traffic/metrics';
import { bindWithVolumes, syncVolumes } from './volumes/controller';
import { createVpaState, reconfigureVpas } from './vpa/controller';
import { learnPastUsage } from './vpa/past-usage';
import { learnFromOomKill } from './vpa/usage';

function emptyWorld({ seed, startTime, cluster, apps, backends = {} }: Scenario, historyLimit: number): World {
  const settings = Object.freeze(withDefaultSettings(cluster));
  return {
    time: 0,
    layingOut: true,
    seed,
    start: Object.freeze({ ...startOf(startTime) }),
    settings,
    rules: Object.freeze(resolveRules(settings.rules, settings.parameters)),
    manifests: new Map(),
    createdAt: new Map(),
    appSpecs: new Map(Object.entries(apps)),
    backends: new Map(Object.entries(backends)),
    callGraph: createCallGraph(),
    firstRuns: new Map(),
    images: new Map(),
    workloads: new Map(),
    pools: new Map(),
    nodes: new Map(),
    registeredNodes: [],
    pods: new Map(),
    pendingPods: new Set(),
    storage: createStorage(seed),
    faults: [],
    timers: createTimerQueue(),
    workQueue: noObjects(),
    nodesChanged: false,
    configRevision: 0,
    clusterRevision: 0,
    idleChanges: 0,
    nodeRevision: 0,
    seenRevisions: { config: -1, cluster: -1, placement: -1 },
    nextAction: 0,
    bill: createBill(cluster),
    requests: { offered: 0, failed: 0 },
    departed: { oomKills: 0, evictions: 0 },
    scrapedAt: 0,
    nodeLifecycle: { zones: new Map(), dueAt: null },
    scheduler: createSchedulerState(seed),
    hpa: createHpaState(),
    vpa: createVpaState(),
    ca: createCaState(seed),
    history: createHistory(historyLimit),
  };
}

/** Binds the pod to the node that fits it with the fewest of its siblings, then the least requested. */
function startOnEmptiest(world: World, pod: Pod, nodes: Iterable<Node>, fits: (node: Node) => boolean): boolean {
  const siblings = (node: Node): number => node.pods.filter(({ workload }) => workload === pod.workload).length;
  const node = [...nodes]
    .map((each) => ({ node: each, siblings: siblings(each) }))
    .toSorted((a, b) => a.siblings - b.siblings || a.node.requested.cpuMilli - b.node.requested.cpuMilli)
    .find((each) => fits(each.node))?.node;
  if (node) bindWithVolumes(world, pod, node);
  return node !== undefined;
}

/** `startOn` names a pool or node for each pod, and starts over if there are more pods. */
function startWhereAsked(world: World, workload: Workload, places: string[]): void {
  for (const [index, pod] of [...workload.pods].entries()) {
    const place = places[index % places.length] ?? '';
    const named = world.nodes.get(place);
    const nodes = world.pools.get(place)?.nodes ?? (named ? [named] : []);
    if (pod.pinnedNode || startOnEmptiest(world, pod, nodes, (node) => fitsOnNode(world, pod, node))) continue;
    const { app } = workload;
    const evidence = { kind: 'world.start-on-ignored', app, place } as const;
    const subject = { kind: 'workload', name: app } as const;
    recordDecision(world, { controller: 'Workload', subject, reason: 'StartOnIgnored', acted: false, evidence }, place);
  }
}

function placeInitialPods(world: World): void {
  for (const pod of world.pendingPods) {
    if (pod.pinnedNode && !checkNode(pod.shape, pod.pinnedNode)) bindWithVolumes(world, pod, pod.pinnedNode);
  }
  for (const workload of world.workloads.values()) {
    const places = world.appSpecs.get(workload.app)?.startOn;
    if (places?.length) startWhereAsked(world, workload, places);
  }
  // GKE's own pods were placed on the first pool before it had taints, so only resources are checked.
  const firstPool = world.pools.values().next().value;
  for (const pod of world.pendingPods) {
    if (!pod.workload.system || pod.pinnedNode) continue;
    startOnEmptiest(world, pod, firstPool?.nodes ?? [], (node) => hasRoom(pod.shape.requests, node));
  }
  schedulePendingPods(world, addNodeForPendingPod);
}

/** The cluster at 0:00, before any controller or action. */
export function createWorld(scenario: Scenario, historyLimit: number): World {
  const world = expectValues(emptyWorld(scenario, historyLimit), { time: 1, layingOut: false });
  expectValues(world.requests, { offered: FRACTION, failed: FRACTION });
  for (const pool of declaredPools(scenario.cluster)) createPool(world, pool);
  for (const manifest of scenario.manifests) applyManifest(world, manifest);
  // The cluster has been running, so an autoscaler has already raised a count that the manifest leaves to it.
  for (const [app, { min }] of replicaRanges(scenario.manifests)) {
    const workload = world.workloads.get(app);
    if (workload && isScalable(workload.manifest) && workload.manifest.spec.replicas === undefined)
      workload.replicas = min;
  }
  installSystemPods(world);
  reconfigureHpas(world);
  reconfigureVpas(world);
  syncVolumes(world);
  reconcileWorkloads(world);
  placeInitialPods(world);
  for (const workload of world.workloads.values()) trackProgress(world, workload);
  updateTraffic(world, true, learnFromOomKill);
  sampleInitialPods(world);
  publishExternalMetrics(world);
  if (scenario.history > 0) learnPastUsage(world, scenario.history);
  world.seenRevisions.config = world.configRevision;
  world.layingOut = false;
  // An Immediate claim that no pod has placed is bound now.
  world.storage.isStale = true;
  syncVolumes(world);
  // Memory limits, which do not apply while the cluster is laid out, are checked in the first second.
  for (const { traffic } of world.workloads.values()) traffic.stale = true;
  return world;
}
