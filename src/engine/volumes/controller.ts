import { mountsOf } from '../../kube/claims';
import { shapeOf } from '../api/pod-shapes';
import { reshapePod } from '../cluster/pods';
import type { Node, Pod, World } from '../cluster/world';
import { bindPod } from '../kubelet/containers';
import { attachVolumes, retryAttachments } from './attachment';
import { catalogOf, volumeNeedsOf, type MountedClaim, type StorageCatalog } from './binding';
import { addMissingClaims, claimAt, claimsOf, followManifests, releaseClaims } from './claims';
import { bindClaim, bindWithoutPod } from './provisioning';

// A pod's volume requirements are part of its shape, so the scheduler, the CA and NAP all respect them.

function updateShape(world: World, pod: Pod, catalog: StorageCatalog): void {
  const mounted = (world.storage.mounts.get(pod) ?? []).map((mount): MountedClaim => {
    const claim = claimAt(world, pod, mount);
    const [holder] = pod.node ? [] : (claim?.users ?? []);
    return { mount, claim, ...(holder?.node && { holder: { pod: holder.name, node: holder.node.name } }) };
  });
  const { workload, revision, shape } = pod;
  reshapePod(world, pod, shapeOf(workload, revision, shape.spec, shape.annotations, volumeNeedsOf(mounted, catalog)));
}

function updatePendingShapes(world: World, catalog: StorageCatalog): void {
  for (const pod of world.pendingPods) if (world.storage.mounts.has(pod)) updateShape(world, pod, catalog);
}

/** Call for each new pod. */
export function claimVolumes(world: World, pod: Pod): void {
  const { manifest } = pod.workload;
  if (!pod.shape.spec.volumes && manifest.kind !== 'StatefulSet') return;
  const mounts = mountsOf(manifest, pod.name, pod.shape.spec);
  if (mounts.length === 0) return;
  // Its predecessor of the same name may have gone a moment ago.
  if (world.storage.isStale) releaseClaims(world);
  world.storage.mounts.set(pod, Object.freeze(mounts));
  addMissingClaims(world, pod);
  const catalog = catalogOf(world);
  for (const claim of claimsOf(world, pod)) if (!claim.volume) bindWithoutPod(world, claim, catalog);
  updateShape(world, pod, catalog);
}

/** Binds the pod's claims, and then the pod. */
export function bindWithVolumes(world: World, pod: Pod, node: Node): void {
  const { mounts, takenVolumes } = world.storage;
  if (mounts.size === 0 || !mounts.has(pod)) return bindPod(world, pod, node);
  const catalog = catalogOf(world);
  const claims = claimsOf(world, pod);
  const takenBefore = takenVolumes.size;
  const concernsOthers = mounts.get(pod)?.some((mount) => {
    const claim = claimAt(world, pod, mount);
    return mount.source === 'named' && (!claim?.volume || claim.spec.accessModes.includes('ReadWriteOncePod'));
  });
  for (const claim of claims) if (!claim.volume) bindClaim(world, claim, catalog, node);
  updateShape(world, pod, catalog);
  attachVolumes(world, pod, node);
  bindPod(world, pod, node);
  for (const claim of claims) claim.users.add(pod);
  if (concernsOthers || takenVolumes.size > takenBefore) updatePendingShapes(world, catalog);
}

/** Brings claims, and the pods that wait for them, up to date with manifests and with pods that have gone. */
export function syncVolumes(world: World): void {
  const { storage, configRevision } = world;
  if (!storage.isStale && storage.seenConfigRevision === configRevision) return;
  storage.isStale = false;
  do {
    if (storage.seenConfigRevision !== configRevision) followManifests(world);
    storage.seenConfigRevision = configRevision;
    releaseClaims(world);
  } while (storage.seenConfigRevision !== configRevision);
  if (storage.claims.size + storage.mounts.size === 0) return;
  for (const pod of world.pendingPods) if (storage.mounts.has(pod)) addMissingClaims(world, pod);
  const catalog = catalogOf(world);
  for (const claim of storage.claims.values()) {
    if (claim.volume) continue;
    // It has users if a manifest has replaced an assumed claim.
    const [user] = claim.users;
    if (user) bindClaim(world, claim, catalog, user.node);
    else bindWithoutPod(world, claim, catalog);
    for (const pod of claim.users) updateShape(world, pod, catalog);
  }
  updatePendingShapes(world, catalog);
  retryAttachments(world);
}
