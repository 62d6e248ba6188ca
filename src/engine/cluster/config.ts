import { familyOf } from '../../gke/machines';
import { kubernetesVersionOf } from '../../gke/rules';
import { groupBy } from '../../kube/group-by';
import type { Kind, Manifest, ManifestOfKind } from '../../kube/kinds';
import { namespaceOf } from '../../kube/manifests';
import { minorOf } from '../../kube/version';
import { perRevision } from './per-revision';
import type { FaultKind } from '../../scenario/actions';
import { Cache } from '../base/caching';
import type { Fault, World } from './world';

interface Listing {
  all: Manifest[];
  byNamespace?: Map<string, Manifest[]>;
}

const listingsOf = perRevision('configRevision', (world) => {
  const byKind = groupBy(world.manifests.values(), ({ kind }) => kind);
  return new Map([...byKind].map(([kind, all]): [Kind, Listing] => [kind, { all }]));
});

/** In the order they were first applied. */
export function manifestsOfKind<K extends Kind>(world: World, kind: K, namespace?: string): ManifestOfKind<K>[] {
  const listing = listingsOf(world).get(kind);
  if (!listing) return [];
  if (namespace === undefined) return listing.all as ManifestOfKind<K>[];
  listing.byNamespace ??= groupBy(listing.all, namespaceOf);
  return (listing.byNamespace.get(namespace) ?? []) as ManifestOfKind<K>[];
}

const minors = new Cache<World['settings'], number>();

export function minorVersion({ settings }: World): number {
  let minor = minors.get(settings);
  if (minor === undefined) minors.set(settings, (minor = minorOf(kubernetesVersionOf(settings))));
  return minor;
}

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
  world.idleChanges++;
  noteConfigChange(world);
}
