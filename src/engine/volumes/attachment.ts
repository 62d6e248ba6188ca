import { familiesRefusing } from '../../gke/disks';
import { familyOf } from '../../gke/machines';
import { allowsManyNodes } from '../../kube/claims';
import { podEvent, podKey } from '../cluster/pods';
import type { AttachFailure, Claim } from '../cluster/storage';
import type { Node, Pod, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { startOnNode } from '../kubelet/containers';
import { claimsOf } from './claims';
import { attachMessage, unattachedEvidence } from './report';

// The scheduler checks neither which node a disk is attached to, nor which machines support its type. Both fail only
// here.

function failureOf({ storage }: World, claim: Claim, node: Node): AttachFailure | null {
  const { volume, users, spec } = claim;
  if (volume?.scope !== 'zonal' && volume?.scope !== 'regional') return null;
  const names = { claim: claim.name, volume: volume.name };
  const { diskType } = volume;
  const { machineType } = node.hardware;
  if (diskType && familiesRefusing(diskType).includes(familyOf(machineType)))
    return { ...names, cause: 'diskType', diskType, machineType };
  // An assumed volume must not block a pod.
  if (volume.isAssumed || allowsManyNodes(spec)) return null;
  const holder = [...users].find((user) => user.node !== node && !storage.unattached.has(user));
  return holder?.node ? { ...names, cause: 'inUse', holder: podKey(holder), holderNode: holder.node.name } : null;
}

function findFailure(world: World, pod: Pod, node: Node): AttachFailure | undefined {
  return claimsOf(world, pod).flatMap((claim) => failureOf(world, claim, node) ?? [])[0];
}

/** Keeps the pod's containers from starting if one of its disks cannot be attached. */
export function attachVolumes(world: World, pod: Pod, node: Node): void {
  const failure = findFailure(world, pod, node);
  if (!failure) return;
  world.storage.unattached.set(pod, failure);
  const reason = 'FailedAttachVolume';
  recordEvent(world, podEvent(pod, 'Warning', reason, attachMessage(failure)));
  const subject = { kind: 'workload', name: pod.workload.app } as const;
  const evidence = unattachedEvidence(world, pod, node, failure);
  recordDecision(world, { controller: 'Kubelet', subject, reason, acted: false, evidence }, failure.claim);
}

/** Starts the waiting pods whose disks have become free, the oldest first. */
export function retryAttachments(world: World): void {
  const { unattached } = world.storage;
  for (const pod of unattached.keys()) {
    if (!pod.node || pod.node.trouble === 'down') continue;
    const failure = findFailure(world, pod, pod.node);
    if (failure) {
      unattached.set(pod, failure);
      continue;
    }
    unattached.delete(pod);
    startOnNode(world, pod, pod.node);
  }
}
