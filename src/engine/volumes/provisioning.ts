import { termsForZones, termsOfVolume, valuesIn } from '../../gke/storage-classes';
import { zonesBeside } from '../../gke/zones';
import type { PersistentVolume } from '../../kube/claims';
import { keyOfManifest, qualifiedName } from '../../kube/manifests';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import { LABEL } from '../../kube/well-known';
import { nextRandom } from '../base/random';
import type { Claim } from '../cluster/storage';
import type { Node, World } from '../cluster/world';
import { recordEvent } from '../history/history';
import { reaches } from './filters';
import { reservedVolume, supplyFor, toVolume, type StorageCatalog, type Supply } from './binding';

const HEX_DIGITS = 16;

function newVolumeName({ storage }: World): string {
  const digit = (): string => Math.floor(nextRandom(storage.draws) * HEX_DIGITS).toString(HEX_DIGITS);
  return `pvc-${'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit)}`;
}

/** A zone for a disk that no pod places: one that the class allows, with a node in it if there is any. */
function drawZone(world: World, { allowed }: Supply, besides?: string): string {
  const named = valuesIn(allowed, LABEL.zone);
  const [withNodes = [], fallback = []] = [
    [...new Set(world.registeredNodes.map(({ zone }) => zone))].filter(
      (zone) => named.length === 0 || named.includes(zone),
    ),
    named.length > 0 ? named : besides ? zonesBeside(besides) : world.settings.zones,
  ].map((zones) => zones.filter((zone) => zone !== besides).sort());
  const zones = withNodes.length > 0 ? withNodes : fallback;
  return zones[Math.floor(nextRandom(world.storage.draws) * zones.length)] ?? besides ?? '';
}

const termsForNode = ({ name, labels }: Node): NodeSelectorTerm[] => [
  { matchExpressions: [{ key: LABEL.hostname, operator: 'In', values: [labels[LABEL.hostname] ?? name] }] },
];

function newTerms(world: World, supply: Supply, node: Node | null): NodeSelectorTerm[] | null {
  if (supply.scope === 'shared') return null;
  if (supply.scope === 'local') return node && termsForNode(node);
  const zone = node?.zone ?? drawZone(world, supply);
  const zones = supply.scope === 'regional' ? [zone, drawZone(world, supply, zone)] : [zone];
  return termsForZones([...new Set(zones)].sort(), supply.machineRules);
}

function take(world: World, claim: Claim, manifest: PersistentVolume, catalog: StorageCatalog): void {
  claim.volume = toVolume(manifest, catalog, world.createdAt.get(keyOfManifest(manifest)) ?? 0);
  world.storage.takenVolumes.set(manifest.metadata.name, qualifiedName(claim));
}

/** Gives an unbound claim a volume that its first pod's node can use or, with no node, any volume. */
export function bindClaim(world: World, claim: Claim, catalog: StorageCatalog, node: Node | null): void {
  const supply = supplyFor(claim, catalog);
  const free = supply.free.find((volume) => !node || reaches(node, termsOfVolume(volume)));
  if (free) return take(world, claim, free, catalog);
  if (!supply.canProvision) return;
  const { name, namespace, spec } = claim;
  claim.volume = {
    name: spec.volumeName ?? newVolumeName(world),
    createdAt: world.time,
    capacity: spec.resources.requests.storage,
    scope: supply.scope,
    diskType: supply.diskType,
    isAssumed: supply.isAssumed || claim.source === 'assumed',
    terms: newTerms(world, supply, node),
  };
  if (world.layingOut) return;
  const message = `Successfully provisioned volume ${claim.volume.name}`;
  const object = `persistentvolumeclaim/${name}`;
  recordEvent(world, { type: 'Normal', reason: 'ProvisioningSucceeded', object, namespace, message });
}

/** Binds an unbound claim that need not wait for a pod. */
export function bindWithoutPod(world: World, claim: Claim, catalog: StorageCatalog): void {
  const reserved = reservedVolume(claim, catalog);
  if (reserved) take(world, claim, reserved, catalog);
  else if (supplyFor(claim, catalog).isImmediate) bindClaim(world, claim, catalog, null);
}
