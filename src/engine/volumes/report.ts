import { provisioningOf, type VolumeScope } from '../../gke/storage-classes';
import type { Kind } from '../../kube/kinds';
import { podKey, podSubject } from '../cluster/pods';
import type { AttachFailure } from '../cluster/storage';
import type { Node, Pod, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { placesOf } from './filters';
import { catalogOf } from './binding';
import { claimsOf } from './claims';

/** One claim of a pod, as the page shows it. */
export interface PodDisk {
  claim: string;
  className: string;
  size: string;
  scope: VolumeScope;
  /** Its zones, or its node. Null until it is bound. */
  places: string[] | null;
  /** What was not given, and so is assumed. */
  assumed: 'claim' | 'class' | null;
}

export interface Unattached {
  kind: 'volume.unattached';
  workload: { kind: Kind; app: string };
  pod: string;
  node: string;
  failure: AttachFailure;
  /** A Deployment's only pod waits for the disk of the pod that it is to replace. */
  blocksRollout: boolean;
  /** The pod that has the disk is terminating. */
  isHolderLeaving: boolean;
  message: string;
}

export type VolumeEvidence = Unattached;

export function disksOf(world: World, pod: Pod): PodDisk[] {
  return claimsOf(world, pod).map(({ name, spec, volume, source, hasManyPods }) => {
    const { className, scope, isAssumed } = provisioningOf(spec, catalogOf(world).classes, hasManyPods);
    const isGiven = volume !== null && world.storage.takenVolumes.has(volume.name);
    return {
      claim: name,
      className,
      size: String(volume?.capacity ?? spec.resources.requests.storage),
      scope: volume?.scope ?? scope,
      places: volume && placesOf(volume.terms),
      assumed: source === 'assumed' ? 'claim' : isAssumed && !isGiven ? 'class' : null,
    };
  });
}

export function attachMessage(failure: AttachFailure): string {
  const { volume } = failure;
  return failure.cause === 'inUse'
    ? `Multi-Attach error for volume "${volume}" Volume is already used by pod(s) ${failure.holder.replace(/.*\//, '')}`
    : `AttachVolume.Attach failed for volume "${volume}" : ${failure.diskType} disk type cannot be used by ${failure.machineType} machine type`;
}

export function unattachedEvidence(world: World, pod: Pod, node: Node, failure: AttachFailure): Unattached {
  const { app, manifest, replicas } = pod.workload;
  const holder = failure.cause === 'inUse' ? world.pods.get(failure.holder) : undefined;
  const isHolderLeaving = holder !== undefined && holder.deletedAt !== null;
  const replacesHolder = holder?.workload === pod.workload && holder.revision !== pod.revision;
  return {
    kind: 'volume.unattached',
    workload: { kind: manifest.kind, app },
    pod: podKey(pod),
    node: node.name,
    failure,
    blocksRollout: manifest.kind === 'Deployment' && replicas === 1 && replacesHolder && !isHolderLeaving,
    isHolderLeaving,
    message: attachMessage(failure),
  };
}

/** Why a pod that has a node does not start, if a disk is the reason. */
export function inspectAttachment(world: World, pod: Pod): Finding<VolumeEvidence>[] {
  const failure = world.storage.unattached.get(pod);
  if (!failure || !pod.node || pod.node.trouble === 'down') return [];
  const evidence = unattachedEvidence(world, pod, pod.node, failure);
  const reason = 'FailedAttachVolume';
  return [{ time: world.time, controller: 'Kubelet', subject: podSubject(pod), reason, acted: false, evidence }];
}
