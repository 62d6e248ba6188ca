import { rollingUpdateOf } from '../../kube/defaults';
import type { Deployment } from '../../kube/manifests';
import type { Revision, Workload, World } from '../cluster/world';
import { syncReplicas } from './replica-set';
import { availablePods, rolloutBounds, setReplicas, totalReplicas, type Owner } from './replica-set-owner';
import { currentRevision } from './revisions';

interface Scaling extends Owner {
  manifest: Deployment;
}

interface Rollout extends Scaling {
  current: Revision;
  old: Revision[];
}

/** The most pods that a rollout may have at this size. */
const mostPods = (manifest: Deployment, replicas: number): number =>
  replicas > 0 ? replicas + rolloutBounds(rollingUpdateOf(manifest.spec), replicas).surge : 0;

/** Scaling during a rollout grows each ReplicaSet as the rollout's allowance grows; the largest takes what is left. */
function scaleProportionally(rollout: Scaling, active: Revision[]): void {
  const { manifest, workload } = rollout;
  const [before, allowed] = [mostPods(manifest, workload.sizedFor), mostPods(manifest, workload.replicas)];
  let unassigned = allowed - totalReplicas(active);
  const isGrowing = unassigned > 0;
  // Among equals, the newer one grows first and the older one shrinks first.
  const largestFirst = (isGrowing ? active.toReversed() : active).toSorted((a, b) => b.replicas - a.replicas);
  const sizes = largestFirst.map(({ replicas }) => {
    const share = Math.round((replicas * allowed) / before) - replicas;
    const added = unassigned === 0 ? 0 : (isGrowing ? Math.min : Math.max)(share, unassigned);
    unassigned -= added;
    return replicas + added;
  });
  for (const [index, revision] of largestFirst.entries()) {
    setReplicas(rollout, revision, Math.max(0, (sizes[index] ?? 0) + (index === 0 ? unassigned : 0)));
  }
}

function rollForward(rollout: Rollout): void {
  const { workload, manifest, current, old } = rollout;
  const { surge, unavailable } = rolloutBounds(rollingUpdateOf(manifest.spec), workload.replicas);
  const headroom = Math.max(0, workload.replicas + surge - totalReplicas(workload.revisions));
  setReplicas(rollout, current, Math.min(workload.replicas, current.replicas + headroom));

  const mustStay = workload.replicas - unavailable;
  // Unavailable old pods are removed first, as that does not reduce availability.
  let removable = totalReplicas(old) + availablePods(rollout, current) - mustStay;
  for (const revision of old) {
    const unhealthy = Math.max(0, Math.min(removable, revision.replicas - availablePods(rollout, revision)));
    removable -= unhealthy;
    setReplicas(rollout, revision, revision.replicas - unhealthy);
  }
  let spare = workload.revisions.reduce((sum, revision) => sum + availablePods(rollout, revision), -mustStay);
  for (const revision of old) {
    const going = Math.max(0, Math.min(spare, revision.replicas));
    spare -= going;
    setReplicas(rollout, revision, revision.replicas - going);
  }
}

function recreate(rollout: Rollout): void {
  const { workload, current, old } = rollout;
  for (const revision of old) setReplicas(rollout, revision, 0);
  const oldPodsRemain = current.replicas === 0 && [...workload.pods].some((pod) => pod.revision !== current);
  if (!oldPodsRemain) setReplicas(rollout, current, workload.replicas);
}

/** Follows the count, and leaves the versions as they are. */
function scale(scaling: Scaling): void {
  const { workload, manifest } = scaling;
  const { revisions, replicas, templateHash } = workload;
  const active = revisions.filter((revision) => revision.replicas > 0);
  const current = revisions.find(({ hash }) => hash === templateHash);
  const only = active.length > 1 ? undefined : (active[0] ?? current ?? revisions.at(-1));
  const isSaturated = current?.replicas === replicas && availablePods(scaling, current) === replicas;
  if (only) setReplicas(scaling, only, replicas);
  else if (isSaturated && workload.sizedFor === replicas) {
    for (const revision of active) if (revision !== current) setReplicas(scaling, revision, 0);
  } else if (manifest.spec.strategy?.type !== 'Recreate') scaleProportionally(scaling, active);
}

function roll({ world, workload, manifest }: Scaling): void {
  const current = currentRevision(world, workload);
  const old = workload.revisions.filter((revision) => revision !== current);
  const rollout: Rollout = { world, workload, manifest, current, old };
  if (manifest.spec.strategy?.type === 'Recreate') return recreate(rollout);
  if (totalReplicas(old) === 0) return setReplicas(rollout, current, workload.replicas);
  if (workload.sizedFor !== workload.replicas) scale(rollout);
  // Each old pod that goes makes room for a new one, within the same second.
  let oldReplicas: number;
  do {
    oldReplicas = totalReplicas(old);
    rollForward(rollout);
  } while (totalReplicas(old) < oldReplicas);
}

export function reconcileDeployment(world: World, workload: Workload, manifest: Deployment): void {
  // One that is paused at 0:00 already has its pods.
  (manifest.spec.paused && !world.layingOut ? scale : roll)({ world, workload, manifest });
  workload.sizedFor = workload.replicas;
  for (const revision of workload.revisions) syncReplicas(world, workload, revision);
}
