import type { World } from '../../engine/cluster/world';
import { createWorld } from '../../engine/initial-state';
import type { Manifest } from '../../kube/kinds';
import { spreadOver, totalLimitsOf } from '../../scenario/pool-size';
import type { Scenario } from '../../scenario/scenario';
import { applyChoice, isWorkloadOf, poolsOf, replicasIn, type Study } from './candidate';
import type { Choice } from './knobs';

// Settings are evaluated as if they had long been in force. Otherwise a higher minimum would be penalised for the boot
// time of its first nodes, and would not pay for that time.

const MAX_GROWTH_STEPS = 6;

const layOut = (scenario: Scenario): World => createWorld(scenario, 1);

function withReplicasWithin(manifest: Manifest, app: string, choice: Choice): Manifest {
  if (!isWorkloadOf(manifest, app)) return manifest;
  const [min, max] = [Number(choice['min-replicas'] ?? 0), Number(choice['max-replicas'] ?? Infinity)];
  const replicas = Math.min(max, Math.max(min, replicasIn(manifest)));
  return replicas === replicasIn(manifest)
    ? manifest
    : Object.assign({}, manifest, { spec: { ...manifest.spec, replicas } });
}

/** Adds the fewest nodes that could hold the Pending pods; null if the pool cannot grow. */
function grown(scenario: Scenario, world: World, poolName: string, pods: number): Scenario | null {
  const pool = world.pools.get(poolName);
  if (!pool?.spec.autoscaling) return null;
  const { zones, autoscaling } = pool.spec;
  const nodes = [...pool.nodes];
  const waiting = [...world.pendingPods].slice(-pods);
  const share = (resource: 'cpuMilli' | 'memoryBytes'): number =>
    waiting.reduce((sum, { shape }) => sum + shape.requests[resource], 0) /
    (nodes[0]?.allocatable[resource] ?? Infinity);
  const more = Math.max(1, Math.ceil(Math.max(share('cpuMilli'), share('memoryBytes'))));
  const size = Math.min(
    totalLimitsOf(autoscaling, zones.length).maxNodes,
    Math.ceil((nodes.length + more) / zones.length) * zones.length,
  );
  if (size <= nodes.length) return null;
  const nodePools = poolsOf(scenario).map((spec) =>
    spec.name === poolName ? { ...spec, nodes: spreadOver(size, zones) } : spec,
  );
  return { ...scenario, cluster: { ...scenario.cluster, nodePools } };
}

/** The candidate as it is run: starting within its replica bounds, and with the nodes that those pods need. */
export function buildCandidate(study: Study, choice: Choice): Scenario | null {
  if (Object.keys(choice).length === 0) return study.scenario;
  const tuned = applyChoice(study, choice);
  if (!tuned) return null;
  let scenario = { ...tuned, manifests: tuned.manifests.map((each) => withReplicasWithin(each, study.app, choice)) };
  let world = layOut(scenario);
  if (world.pendingPods.size === 0 || study.pool === null) return scenario;
  // Pods that are Pending in the original scenario too are intended.
  const excused = layOut(study.scenario).pendingPods.size;
  for (let step = 0; step < MAX_GROWTH_STEPS && world.pendingPods.size > excused; step++) {
    const larger = grown(scenario, world, study.pool, world.pendingPods.size - excused);
    const laidOut = larger && layOut(larger);
    if (!larger || !laidOut || laidOut.pendingPods.size >= world.pendingPods.size) break;
    [scenario, world] = [larger, laidOut];
  }
  return scenario;
}
