import { containerDefaults } from '../../kube/limit-range';
import type { LimitRangeItem } from '../../kube/manifests';
import type { Container, PodSpec } from '../../kube/pod-spec';
import { peakOverContainers, requestOf } from '../../kube/requests';
import { GPU_RESOURCE } from '../../kube/well-known';
import { merged } from '../base/merged';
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
  return merged(spec, { priority, preemptionPolicy: priorityClass?.preemptionPolicy ?? spec.preemptionPolicy });
}

/** GKE lets every pod that asks for a GPU tolerate the taint of GPU nodes. */
function withGpuToleration(spec: PodSpec): PodSpec {
  if (!peakOverContainers(spec, ({ resources }) => requestOf(resources, GPU_RESOURCE) ?? 0)) return spec;
  const { tolerations = [] } = spec;
  return { ...spec, tolerations: [...tolerations, { key: GPU_RESOURCE, operator: 'Exists', effect: 'NoSchedule' }] };
}

function withResourceDefaults(container: Container, item: LimitRangeItem): Container {
  const { requests, limits } = container.resources ?? {};
  const defaults = containerDefaults(item);
  // A container's own limit has already become its request by the time that defaults apply.
  const resources = {
    limits: { ...defaults.limits, ...limits },
    requests: { ...defaults.requests, ...limits, ...requests },
  };
  return { ...container, resources };
}

export function limitRangeItems(world: World, namespace: string): (LimitRangeItem & { name: string })[] {
  return manifestsOfKind(world, 'LimitRange', namespace).flatMap(({ metadata, spec }) =>
    spec.limits.map((item) => ({ ...item, name: metadata.name })),
  );
}

export function applyPodDefaults(world: World, namespace: string, template: PodSpec): PodSpec {
  let spec = withGpuToleration(withPriority(world, template));
  for (const item of limitRangeItems(world, namespace)) {
    if (item.type !== 'Container') continue;
    const fill = (container: Container): Container => withResourceDefaults(container, item);
    spec = { ...spec, containers: spec.containers.map(fill), initContainers: spec.initContainers?.map(fill) };
  }
  return spec;
}
