import type { LimitRangeItem } from './manifests';
import type { ResourceList } from './pod-spec';

/** A container's default limit falls back on the maximum, and its default request on that limit or the minimum. */
export function containerDefaults(item: LimitRangeItem): Record<'limits' | 'requests', ResourceList> {
  const limits = { ...item.max, ...item.default };
  return { limits, requests: { ...item.min, ...limits, ...item.defaultRequest } };
}
