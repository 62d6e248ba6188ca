import type { Unschedulable } from '../../engine/scheduler/evidence';
import type { VolumeEvidence } from '../../engine/volumes/report';
import type { Change } from '../../scenario/actions';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { hold, note } from './parts';

export function diskNotes({ disks }: Unschedulable, t: Catalog): Step[] {
  return disks?.isBound && disks.places.length > 0 ? [note(t.volumes.pending.diskStays(disks.places))] : [];
}

/** In place of the advice to add any node. None if the pod's claims are not in its way. */
export function diskRemedies({ refusals, disks }: Unschedulable, t: Catalog): Remedy[] {
  const words = t.volumes.pending;
  for (const { misfit } of refusals) {
    if (misfit.code === 'claim') return [{ text: words.giveVolume(misfit.claim) }];
    if (misfit.code === 'claimInUse') return [{ text: words.stopHolder(misfit.pod) }];
  }
  if (!disks) return [];
  const { places, widen, isZoneLost } = disks;
  if (places.length === 0) return [{ text: words.disksApart }];
  if (isZoneLost) return [{ text: words.regional }];
  if (!widen) return [{ text: words.addNode(places) }];
  const { pool, zones, zone } = widen;
  return [
    {
      text: words.addZone(pool, zone),
      changes: [{ pool: { name: pool, zones: [...zones, zone], nodes: { [zone]: 1 } } }],
    },
  ];
}

export function explainVolume(evidence: VolumeEvidence, t: Catalog): Explanation {
  const { workload, pod, node, failure, blocksRollout, isHolderLeaving, message } = evidence;
  const words = t.volumes.unattached;
  const title = words.title(pod);
  if (failure.cause === 'diskType') {
    const sentence = words.diskType(pod, node, failure.claim, failure.diskType, failure.machineType);
    return { title, sentence, steps: [note(words.typeUnseen)], message, remedies: [{ text: words.otherMachine }] };
  }
  const inUse = { title, sentence: words.inUse(pod, node, failure.claim, failure.holder, failure.holderNode), message };
  const oneNode = note(words.oneNode);
  if (isHolderLeaving) return { ...inUse, steps: [oneNode, hold(words.holderLeaving(failure.holder))] };
  if (!blocksRollout) return { ...inUse, steps: [oneNode], remedies: [{ text: words.ownDisks }] };
  const patch = { spec: { strategy: { type: 'Recreate', rollingUpdate: null } } };
  const changes: Change[] = [{ patch: { kind: workload.kind, name: workload.app, patch } }];
  return {
    ...inUse,
    steps: [oneNode, hold(words.deadlock)],
    remedies: [{ text: words.recreate(workload.app), changes }],
  };
}
