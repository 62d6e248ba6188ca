import { familyOf } from '../../gke/machines';
import { kubernetesVersionOf } from '../../gke/rules';
import type { Kind, ManifestOfKind } from '../../kube/kinds';
import { namespaceOf } from '../../kube/manifests';
import { minorOf } from '../../kube/version';
import type { FaultKind } from '../../scenario/actions';
import { Cache } from '../base/caching';
import type { Fault, World } from './world';

const listings = new Cache<World, { revision: number; byKind: Map<Kind, unknown[]> }>();

/** In the order they were first applied. */
export function manifestsOfKind<K extends Kind>(world: World, kind: K, namespace?: string): ManifestOfKind<K>[] {
  let listing = listings.get(world);
  if (!listing || listing.revision !== world.configRevision) {
    listing = { revision: world.configRevision, byKind: new Map() };
    for (const manifest of world.manifests.values()) {
      const ofKind = listing.byKind.get(manifest.kind) ?? [];
      ofKind.push(manifest);
      listing.byKind.set(manifest.kind, ofKind);
    }
    listings.set(world, listing);
  }
  const manifests = (listing.byKind.get(kind) ?? []) as ManifestOfKind<K>[];
  return namespace === undefined ? manifests : manifests.filter((manifest) => namespaceOf(manifest) === namespace);
}

export const minorVersion = ({ settings }: World): number => minorOf(kubernetesVersionOf(settings));

/** Where a new node would be, and of what machine. */
export interface Place {
  pool?: string;
  zone: string;
  machine?: { machineType: string; spot?: boolean };
}

/** The active fault of this kind that covers the place, if any. */
export function findFault(world: World, kind: FaultKind, place?: Place): Fault | undefined {
  return world.faults.find(
    (fault) =>
      fault.kind === kind &&
      (fault.pool === undefined || fault.pool === place?.pool) &&
      (fault.machineFamily === undefined || fault.machineFamily === familyOf(place?.machine?.machineType ?? '')) &&
      (fault.spot === undefined || fault.spot === (place?.machine?.spot ?? false)) &&
      (fault.zone === undefined || fault.zone === place?.zone),
  );
}

export function noteConfigChange(world: World): void {
  world.configRevision++;
  world.clusterRevision++;
}

/** A load change is a configuration change, but autoscalers need not be reconfigured for it. */
export function noteLoadChange(world: World): void {
  if (world.seenRevisions.config === world.configRevision) world.seenRevisions.config++;
  noteConfigChange(world);
}
