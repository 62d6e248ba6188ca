import { requiredNodeTerms } from '../../kube/node-affinity';
import type { WorkloadTarget } from '../../scenario/pod-patch';
import type { PlaceablePod, PodShape } from '../cluster/placement';
import { podKey } from '../cluster/pods';
import type { Pod } from '../cluster/world';
import type { WorldContext } from './context';
import type { Diagnosis } from './diagnosis';
import type { Preempting, Unschedulable } from './evidence';
import { findFixes } from './fixes';
import { isFinal } from './misfit';
import { mayPreempt } from './preemption';

export const workloadTarget = ({ workload }: Pod): WorkloadTarget => ({
  kind: workload.manifest.kind,
  app: workload.app,
});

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

export function unschedulableEvidence(
  context: WorldContext,
  pod: Pod,
  pods: number,
  diagnosis: Diagnosis,
): Unschedulable {
  const { shape } = pod;
  // Squeezing one pod into a gap is no answer when several are waiting for room.
  const fixable = diagnosis.refusals.filter(
    ({ misfit }) => pods === 1 || misfit.code !== 'resources' || isFinal(misfit),
  );
  const fixes = pod.workload.system ? [] : findFixes(context, shape, fixable);
  // A request that admission has set would be set again, whatever the template says.
  const { containers } = pod.revision.template.spec;
  const keepsRequests =
    shape.spec.containers === containers || JSON.stringify(shape.spec.containers) === JSON.stringify(containers);
  return {
    kind: 'scheduler.unschedulable',
    workload: workloadTarget(pod),
    pod: podKey(pod),
    pods,
    nodeCount: context.snapshot.nodes.length,
    nodeSelector: shape.spec.nodeSelector ?? {},
    nodeTerms: requiredNodeTerms(shape.spec) ?? [],
    priority: shape.priority,
    preemption: preemptionOutlook(context, shape, diagnosis),
    fixes: fixes.filter(({ kind }) => keepsRequests || kind !== 'lowerRequest'),
    ...diagnosis,
  };
}
