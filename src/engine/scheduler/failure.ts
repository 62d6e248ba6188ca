import { nodeShape } from '../../gke/node-shape';
import { matchesNodeAffinity, requiredNodeTerms } from '../../kube/node-affinity';
import type { PlaceablePod, PodShape } from '../cluster/placement';
import { podKey } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import type { WorldContext } from './context';
import type { Diagnosis } from './diagnosis';
import { findDiskPlaces } from './disk-places';
import type { Preempting, Unschedulable } from './evidence';
import { findFixes } from './fixes';
import { isFinal } from './misfit';
import { mayPreempt } from './preemption';
import { isOutdated, templateTargetOf } from './template-target';

export const describeVictims = (victims: readonly PlaceablePod[]): Preempting['victims'] =>
  victims.map((pod) => ({ pod: podKey(pod), priority: pod.shape.priority }));

function preemptionOutlook(
  context: WorldContext,
  shape: PodShape,
  { refusals }: Diagnosis,
): Unschedulable['preemption'] {
  if (refusals.every(({ misfit }) => isFinal(misfit))) return 'irrelevant';
  if (!context.snapshot.hasPodBelow(shape.priority)) return 'noLowerPods';
  return mayPreempt(shape) ? 'notEnough' : 'never';
}

function findPoolWithLabels({ pools, rules }: World, shape: PodShape, { refusals }: Diagnosis): string | null {
  if (!refusals.some(({ misfit }) => misfit.code === 'nodeAffinity')) return null;
  const pool = [...pools.values()].find(({ spec }) =>
    spec.zones.some((zone) =>
      matchesNodeAffinity(shape.spec, { name: '', labels: nodeShape(spec, zone, rules).labels }),
    ),
  );
  return pool?.name ?? null;
}

export function unschedulableEvidence(
  world: World,
  context: WorldContext,
  pod: Pod,
  pods: number,
  diagnosis: Diagnosis,
): Unschedulable {
  const { shape } = pod;
  const disks = findDiskPlaces(world, shape);
  return {
    kind: 'scheduler.unschedulable',
    workload: templateTargetOf(pod.workload),
    pod: podKey(pod),
    pods,
    nodeCount: context.snapshot.nodes.length,
    nodeSelector: shape.spec.nodeSelector ?? {},
    nodeTerms: requiredNodeTerms(shape.spec) ?? [],
    priority: shape.priority,
    preemption: preemptionOutlook(context, shape, diagnosis),
    fixes: findFixes(world, context, pod, pods, diagnosis.refusals),
    outdated: isOutdated(pod),
    poolWithLabels: findPoolWithLabels(world, shape, diagnosis),
    ...(disks && { disks }),
    ...diagnosis,
  };
}
