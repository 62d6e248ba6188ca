import { volumeLimitOf } from '../../gke/disks';
import { valuesIn } from '../../gke/storage-classes';
import { matchesNodeTerm } from '../../kube/node-affinity';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import { LABEL } from '../../kube/well-known';
import type { PlacementNode, VolumeNeeds } from '../cluster/placement';
import type { Misfit } from '../scheduler/misfit';

type NodeIdentity = Pick<PlacementNode, 'name' | 'labels'>;

export const reaches = (node: NodeIdentity, terms: readonly NodeSelectorTerm[] | null): boolean =>
  terms?.some((term) => matchesNodeTerm(term, node)) ?? true;

/** The zones that the terms allow, or the nodes if they name any. */
export function placesOf(terms: readonly NodeSelectorTerm[] | null): string[] {
  const nodes = valuesIn(terms, LABEL.hostname);
  return nodes.length > 0 ? nodes : valuesIn(terms, LABEL.zone);
}

/** Whether the pod's volumes are, or can be made, where the node is. */
export function checkVolumeBinding({ bound, unbound }: VolumeNeeds, node: NodeIdentity): Misfit | null {
  const elsewhere = bound.find((terms) => !reaches(node, terms));
  const forbidden = unbound.find((terms) => !reaches(node, terms));
  if (elsewhere)
    return { code: 'volumeAffinity', places: placesOf(elsewhere), alsoUnbindable: forbidden !== undefined };
  return forbidden ? { code: 'volumeUnbindable', places: placesOf(forbidden) } : null;
}

function checkVolumeLimit(needs: VolumeNeeds, { labels, pods }: Pick<PlacementNode, 'labels' | 'pods'>): Misfit | null {
  if (needs.ownDisks + needs.namedDisks.length === 0) return null;
  const named = new Set<string>();
  let own = 0;
  for (const { shape } of pods) {
    if (!shape.volumes) continue;
    own += shape.volumes.ownDisks;
    for (const claim of shape.volumes.namedDisks) named.add(claim);
  }
  const added = needs.ownDisks + needs.namedDisks.filter((claim) => !named.has(claim)).length;
  const limit = volumeLimitOf(labels);
  return added > 0 && own + named.size + added > limit ? { code: 'volumeLimit', limit } : null;
}

/** Single-pod access, the attach limit and binding, in the scheduler's order. */
export function checkVolumes(needs: VolumeNeeds, node: Pick<PlacementNode, 'name' | 'labels' | 'pods'>): Misfit | null {
  const { taken } = needs;
  // Preemption and scale-down ask what happens once the holder has left its node.
  if (taken && (taken.node !== node.name || node.pods.some(({ name }) => name === taken.pod))) {
    return { code: 'claimInUse', claim: taken.claim, pod: taken.pod };
  }
  return checkVolumeLimit(needs, node) ?? checkVolumeBinding(needs, node);
}
