import { LABEL } from '../../kube/well-known';
import { totalLimitsOf } from '../../scenario/pool-size';
import { inspectCaPod, removalOutlook } from '../ca-gke/report';
import { isAutoscalerOn } from '../ca/pool-groups';
import { mayCreatePools } from '../cluster/compute-classes';
import type { Node, Pod, World } from '../cluster/world';
import type { Evidence } from '../history/decision';
import type { CaGauge, Gauges, NapGauge } from './gauges';

type Activity = Pick<CaGauge, 'state'> & Partial<CaGauge>;

const placeOf = ({ name, pool }: Node): CaGauge['node'] => ({ name, pool: pool.name });

function adding({ pools, ca }: World): Activity | null {
  let first: Node | undefined;
  let nodes = 0;
  for (const [pool, { time }] of ca.lastScaleUps) {
    for (const node of pools.get(pool)?.nodes ?? []) {
      // A later node comes from a resize or a repair.
      if (node.state !== 'booting' || node.createdAt > time) continue;
      nodes++;
      if (!first || node.readyAt < first.readyAt) first = node;
    }
  }
  if (!first) return null;
  const timer = { kind: 'boot', since: first.createdAt, until: first.readyAt } as const;
  return { state: 'adding', nodes, node: placeOf(first), timer };
}

function removing({ ca, nodes }: World): Activity | null {
  const [first] = ca.memory.deletions.keys();
  const node = first && nodes.get(first.name);
  return node ? { state: 'removing', nodes: ca.memory.deletions.size, node: placeOf(node) } : null;
}

function thresholdParameter({ settings }: World, node: Node, isGpu: boolean): CaGauge['parameter'] {
  if (settings.mode === 'autopilot' || LABEL.computeClass in node.labels) return undefined;
  if (settings.profile !== 'balanced') return 'caOptimizedThreshold';
  return isGpu ? 'caGpuUtilizationThreshold' : 'caUtilizationThreshold';
}

/** Leaves out the unneeded nodes that something keeps, such as the pool's minimum. */
function waiting(world: World): Activity | null {
  let first: Activity | null = null;
  let nodes = 0;
  for (const [{ name }, { since, utilization }] of world.ca.memory.unneeded) {
    const node = world.nodes.get(name);
    const until = node && removalOutlook(world, node)?.dueAt;
    if (!node || typeof until !== 'number') continue;
    nodes++;
    if (first?.timer && first.timer.until <= until) continue;
    const { ratio } = utilization;
    const parameter = thresholdParameter(world, node, utilization.resource === 'gpu');
    // A changed threshold shows at once, although only the next scan applies it.
    const threshold = parameter ? world.rules[parameter] : utilization.threshold;
    const timer = { kind: 'unneeded', since, until } as const;
    first = { state: 'waiting', node: placeOf(node), utilization: { ratio, threshold }, timer, parameter };
  }
  return first && { ...first, nodes };
}

function activityOf(world: World, aboutPending: Evidence[]): Activity {
  if (!isAutoscalerOn(world)) return { state: 'off' };
  if (world.ca.report?.unhealthy) return { state: 'unhealthy' };
  const scanAt = world.ca.scanAt;
  const scan = {
    kind: 'scan',
    since: Math.min(world.time, scanAt - world.rules.caScanSeconds),
    until: scanAt,
  } as const;
  const growth = adding(world);
  if (growth) return growth;
  for (const evidence of aboutPending) {
    if (evidence.kind === 'ca.noScaleUp' || evidence.kind === 'nap.refused') return { state: 'refused', timer: scan };
    if (evidence.kind !== 'ca.podWaiting') continue;
    const { outlook } = evidence;
    if (outlook.code === 'maxNodesTotal') return { state: 'refused', timer: scan };
    if (['nextScan', 'gathering', 'tooYoung'].includes(outlook.code)) return { state: 'scanning', timer: scan };
  }
  return removing(world) ?? waiting(world) ?? { state: 'steady', timer: scan };
}

function caGauge(world: World, aboutPending: Evidence[]): CaGauge {
  let [readyNodes, maxNodes] = [0, 0];
  for (const { spec, nodes } of world.pools.values()) {
    maxNodes += spec.autoscaling ? totalLimitsOf(spec.autoscaling, spec.zones.length).maxNodes : nodes.size;
    for (const { state } of nodes) if (state === 'ready') readyNodes++;
  }
  const atRest = { nodes: 0, node: null, utilization: null, timer: null };
  return { readyNodes, maxNodes, ...atRest, ...activityOf(world, aboutPending) };
}

function napGauge(world: World, aboutPending: Evidence[]): NapGauge {
  const { pools, time, ca } = world;
  const made = [...pools.values()].filter(({ autoProvisioned }) => autoProvisioned);
  const coming = made.find(({ readyAt }) => readyAt > time);
  if (coming) {
    const since = coming.nodes.values().next().value?.createdAt ?? ca.lastScaleUps.get(coming.name)?.time ?? time;
    const timer = { kind: 'poolCreation', since, until: coming.readyAt } as const;
    return { state: 'creating', pools: made.length, pool: coming.name, timer };
  }
  const isRefused = aboutPending.some(({ kind }) => kind === 'nap.refused');
  const state = !mayCreatePools(world) && made.length === 0 ? 'off' : isRefused ? 'refused' : 'steady';
  return { state, pools: made.length, pool: null, timer: null };
}

/** `pending` is the Pending pod that most needs explaining. */
export function viewNodeGauges(world: World, pending: Pod | undefined): Pick<Gauges, 'ca' | 'nap'> {
  const aboutPending = pending ? inspectCaPod(world, pending).map(({ evidence }) => evidence) : [];
  return { ca: caGauge(world, aboutPending), nap: napGauge(world, aboutPending) };
}
