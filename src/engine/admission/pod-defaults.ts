import { defaultTolerationsOf } from '../../gke/node-shape';
import { withContainerDefaults } from '../../kube/limit-range';
import type { PodSpec } from '../../kube/objects/pod';
import type { LimitRangeItem } from '../../kube/objects/policies';
import { manifestsOfKind } from '../cluster/config';
import type { World } from '../cluster/world';

// What the API server fills in on a new pod before the VPA sees it: priority, then LimitRange defaults.

const BUILT_IN_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

function withPriority(world: World, spec: PodSpec): PodSpec {
  const { priorityClassName: name } = spec;
  const priorityClass = manifestsOfKind(world, 'PriorityClass').find((candidate) =>
    name === undefined ? candidate.globalDefault : candidate.metadata.name === name,
  );
  const priority = priorityClass?.value ?? BUILT_IN_PRIORITIES.get(name ?? '');
  if (priority === undefined) return spec;
  const preemptionPolicy = priorityClass?.preemptionPolicy ?? spec.preemptionPolicy;
  return { ...spec, priority, priorityClassName: name ?? priorityClass?.metadata.name, preemptionPolicy };
}

function withDefaultTolerations(spec: PodSpec): PodSpec {
  const added = defaultTolerationsOf(spec);
  return added.length > 0 ? { ...spec, tolerations: [...(spec.tolerations ?? []), ...added] } : spec;
}

export function limitRangeItems(world: World, namespace: string): (LimitRangeItem & { name: string })[] {
  return manifestsOfKind(world, 'LimitRange', namespace).flatMap(({ metadata, spec }) =>
    spec.limits.map((item) => ({ ...item, name: metadata.name })),
  );
}

export function applyPodDefaults(world: World, namespace: string, template: PodSpec): PodSpec {
  return withContainerDefaults(
    withDefaultTolerations(withPriority(world, template)),
    limitRangeItems(world, namespace),
  );
}
