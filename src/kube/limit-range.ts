import type { Container, PodSpec, ResourceList } from './objects/pod';
import type { LimitRangeItem } from './objects/policies';

/** A container's default limit falls back on the maximum, and its default request on that limit or the minimum. */
export function containerDefaults(item: LimitRangeItem): Record<'limits' | 'requests', ResourceList> {
  const limits = { ...item.max, ...item.default };
  return { limits, requests: { ...item.min, ...limits, ...item.defaultRequest } };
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

export function withContainerDefaults(template: PodSpec, items: LimitRangeItem[]): PodSpec {
  let spec = template;
  for (const item of items) {
    if (item.type !== 'Container') continue;
    const fill = (container: Container): Container => withResourceDefaults(container, item);
    spec = { ...spec, containers: spec.containers.map(fill), initContainers: spec.initContainers?.map(fill) };
  }
  return spec;
}
