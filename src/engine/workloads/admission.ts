import type { LimitRangeItem } from '../../kube/manifests';
import type { Container, PodSpec } from '../../kube/pod-spec';
import { limitOf, peakOverContainers, requestOf, toAmount } from '../../kube/requests';
import { GPU_RESOURCE } from '../../kube/well-known';
import { manifestsOfKind } from '../cluster/config';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';
import { merged } from '../merged';

// What the API server does to a new pod: priority, then LimitRange defaults; after the VPA, the checks.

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
  const defaultLimits = { ...item.max, ...item.default };
  const defaultRequests = { ...item.min, ...defaultLimits, ...item.defaultRequest };
  // A container's own limit has already become its request by the time that defaults apply.
  const resources = {
    limits: { ...defaultLimits, ...limits },
    requests: { ...defaultRequests, ...limits, ...requests },
  };
  return { ...container, resources };
}

function limitRangeItems(world: World, namespace: string): (LimitRangeItem & { name: string })[] {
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

type Side = 'requests' | 'limits';

const amountOf = (container: Container, side: Side, resource: string): number | undefined =>
  (side === 'limits' ? limitOf : requestOf)(container.resources, resource);

const podAmount = (spec: PodSpec, side: Side, resource: string): number =>
  peakOverContainers(spec, (container) => amountOf(container, side, resource) ?? 0);

export function checkLimitRanges(world: World, { spec, namespace }: PodShape): CreationRefusal | null {
  for (const item of limitRangeItems(world, namespace)) {
    const amounts = (side: Side, resource: string): number[] => {
      if (item.type === 'Pod') return [podAmount(spec, side, resource)];
      return item.type === 'Container' ? spec.containers.map((each) => amountOf(each, side, resource) ?? 0) : [];
    };
    for (const bound of ['min', 'max'] as const) {
      for (const [resource, quantity] of Object.entries(item[bound] ?? {})) {
        const allowed = toAmount(resource, quantity);
        const amount = [...amounts('requests', resource), ...(bound === 'max' ? amounts('limits', resource) : [])].find(
          (value) => (bound === 'min' ? value < allowed : value > allowed),
        );
        if (amount !== undefined)
          return { cause: 'limitRange', limitRange: item.name, resource, bound, amount, allowed };
      }
    }
  }
  return null;
}

const QUOTA_KEY = /^(?:(?:(requests|limits)\.)?(cpu|memory)|(requests)\.(nvidia\.com\/gpu)|pods)$/;

interface QuotaEntry {
  quota: string;
  key: string;
  side: Side;
  /** `cpu` in millicores, `memory` in bytes, or `pods`. */
  resource: string;
  hard: number;
}

/** Those that count pods or their resources. */
export function quotaEntries(world: World, namespace: string): QuotaEntry[] {
  return manifestsOfKind(world, 'ResourceQuota', namespace).flatMap(({ metadata, spec }) =>
    Object.entries(spec.hard ?? {}).flatMap(([key, quantity]): QuotaEntry[] => {
      const match = QUOTA_KEY.exec(key);
      if (!match) return [];
      const side = match[1] === 'limits' ? 'limits' : 'requests';
      const resource = match[2] ?? match[4] ?? 'pods';
      return [{ quota: metadata.name, key, side, resource, hard: toAmount(resource, quantity) }];
    }),
  );
}

const chargeFor = (spec: PodSpec, side: Side, resource: string): number =>
  resource === 'pods' ? 1 : podAmount(spec, side, resource);

function usedIn(world: World, namespace: string, side: Side, resource: string): number {
  let used = 0;
  for (const { traffic } of world.workloads.values()) {
    for (const { shape, pods } of traffic.cohorts.values()) {
      if (shape.namespace === namespace) used += pods * chargeFor(shape.spec, side, resource);
    }
  }
  return used;
}

export function checkQuotas(world: World, { spec, namespace }: PodShape): CreationRefusal | null {
  for (const { quota, key, side, resource, hard } of quotaEntries(world, namespace)) {
    const mustBeSet = resource === 'cpu' || resource === 'memory';
    if (mustBeSet && spec.containers.some((container) => amountOf(container, side, resource) === undefined)) {
      return { cause: 'quotaNeedsValue', quota, resource: key };
    }
    const wanted = chargeFor(spec, side, resource);
    const used = usedIn(world, namespace, side, resource);
    if (wanted > 0 && used + wanted > hard) return { cause: 'quota', quota, resource: key, wanted, used, hard };
  }
  return null;
}
