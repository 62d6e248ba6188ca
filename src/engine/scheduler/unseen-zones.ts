import { canonicalLabel } from '../../gke/node-labels';
import { nodeShape } from '../../gke/node-shape';
import { LABEL } from '../../kube/well-known';
import { nodeLimitsOf } from '../../scenario/pool-size';
import type { Pod, World } from '../cluster/world';
import type { WorldContext } from './context';
import type { ZonesUnseen } from './evidence';
import { checkEligibility } from './node-filters';
import { isOutdated, templateTargetOf } from './template-target';

/** The zones in which an autoscaled pool could add a node that the pod may use. */
function possibleZones(world: World, pod: Pod): Set<string> {
  const zones = new Set<string>();
  for (const { spec } of world.pools.values()) {
    if (nodeLimitsOf(spec.autoscaling ?? {}).maxNodes === 0) continue;
    for (const zone of spec.zones) {
      const node = { ...nodeShape(spec, zone, world.rules), name: '', unschedulable: false };
      if (!checkEligibility(pod.shape, node)) zones.add(zone);
    }
  }
  return zones;
}

/** The scheduler counts only zones that have a node, so a hard spread can be met with all pods in one zone. */
export function findUnseenZones(world: World, { snapshot }: WorldContext, pod: Pod): ZonesUnseen | null {
  const tally = snapshot
    .topology(pod.shape)
    .hardSpread.find(({ constraint }) => canonicalLabel(constraint.topologyKey) === LABEL.zone);
  if (!tally || isOutdated(pod) || pod.workload.pods.size < 2) return null;
  const { constraint, podsByDomain } = tally;
  const domains = tally.domains.nodes;
  if (domains.size === 0 || domains.size < (constraint.minDomains ?? 1)) return null;
  const unseen = [...possibleZones(world, pod)].filter((zone) => !domains.has(zone)).sort();
  if (unseen.length === 0) return null;
  const minDomains = domains.size + unseen.length;
  // Otherwise the old pods count during the rollout, and the new ones end up avoiding their zone.
  const isByRevision = LABEL.templateHash in pod.shape.labels && constraint.labelSelector && !constraint.matchLabelKeys;
  const ownRevisionOnly = isByRevision && { matchLabelKeys: [LABEL.templateHash] };
  const all = pod.shape.spec.topologySpreadConstraints ?? [];
  return {
    kind: 'scheduler.zones-unseen',
    workload: templateTargetOf(pod.workload),
    seen: [...domains.keys()].sort().map((zone) => ({ zone, pods: podsByDomain.get(zone) ?? 0 })),
    unseen,
    maxSkew: constraint.maxSkew,
    constraints: all.map((each) => (each === constraint ? { ...each, minDomains, ...ownRevisionOnly } : each)),
  };
}
