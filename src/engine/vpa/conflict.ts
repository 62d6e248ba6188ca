import { podTemplateOf, qualifiedName } from '../../kube/manifests';
import type { MetricSpec, VpaContainerPolicy, VpaResource } from '../../kube/objects/autoscalers';
import type { PodSpec } from '../../kube/objects/pod';
import { requestOf, runningContainers } from '../../kube/requests';
import type { Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import type { Metric } from '../hpa/config';
import type { HpaEntry } from '../hpa/entries';
import { formatAmounts, VPA_RESOURCES } from './amounts';
import { policyFor } from './config';
import { entryInCharge, type VpaEntry } from './entries';
import type { ConflictEvidence, HpaEffect } from './evidence';
import { channelOf, identityOf } from './identity';

// An HPA on utilization divides by the request, which a VPA keeps changing.

function fightsOver(metric: Metric, resource: VpaResource, vpa: VpaEntry, spec: PodSpec): boolean {
  if (metric.goal !== 'utilization' || metric.name !== resource) return false;
  return spec.containers.some(({ name }) => {
    const { off, resources } = policyFor(vpa.config, name);
    return !off && resources.includes(resource) && (metric.container ?? name) === name;
  });
}

/** The resources on which this HPA and its target's VPA both act. */
export function contestedBy(world: World, { app, config }: HpaEntry): VpaResource[] {
  const workload = world.workloads.get(app);
  const vpa = workload && entryInCharge(world, workload);
  if (!vpa || vpa.config.mode === 'Off') return [];
  const { spec } = podTemplateOf(workload.manifest);
  return VPA_RESOURCES.filter((resource) => config.metrics.some((metric) => fightsOver(metric, resource, vpa, spec)));
}

/** Whether an HPA would conflict with this VPA if it applied its recommendation. */
export function wouldBeContested(world: World, vpa: VpaEntry): boolean {
  const workload = world.workloads.get(vpa.app);
  if (!workload) return false;
  const { spec } = podTemplateOf(workload.manifest);
  const metrics = world.hpa.byApp.get(vpa.app)?.flatMap(({ config }) => config.metrics) ?? [];
  return metrics.some((metric) => VPA_RESOURCES.some((resource) => fightsOver(metric, resource, vpa, spec)));
}

/** What each contested metric would read if every pod had the target and used what it uses now. */
export function foreseeUtilization(world: World, vpa: VpaEntry): HpaEffect[] {
  const workload = world.workloads.get(vpa.app);
  if (!workload || workload.readyPods === 0 || vpa.config.mode === 'Off') return [];
  const { spec } = podTemplateOf(workload.manifest);
  const metrics = world.hpa.byApp.get(vpa.app)?.flatMap(({ config }) => config.metrics) ?? [];
  return VPA_RESOURCES.flatMap((resource): HpaEffect[] => {
    const metric = metrics.find((each) => each.container === null && fightsOver(each, resource, vpa, spec));
    const request = runningContainers(spec).reduce((sum, { name, resources }) => {
      const target = vpa.recommendation.find(({ containerName }) => containerName === name)?.target[resource];
      return sum + (target ?? requestOf(resources, resource) ?? 0);
    }, 0);
    if (!metric || request === 0) return [];
    const used = workload.traffic.used[resource === 'cpu' ? 'cpuMilli' : 'memoryBytes'] / workload.pods.size;
    return [{ resource, request, used, percent: Math.floor((100 * used) / request), targetPercent: metric.target }];
  });
}

function withoutResources({ spec }: VpaEntry, contested: readonly VpaResource[]): VpaContainerPolicy[] | null {
  const given = spec.resourcePolicy?.containerPolicies ?? [];
  const all = given.some(({ containerName }) => containerName === '*') ? given : [...given, { containerName: '*' }];
  const policies = all.map((policy: VpaContainerPolicy) => ({
    ...policy,
    controlledResources: (policy.controlledResources ?? VPA_RESOURCES).filter((name) => !contested.includes(name)),
  }));
  return policies.some(({ controlledResources }) => controlledResources.length > 0) ? policies : null;
}

function asAbsolute(metric: Metric, contested: readonly VpaResource[], podSpec: PodSpec): MetricSpec {
  const { spec, goal, container, target: percent } = metric;
  const name = contested.find((resource) => resource === metric.name);
  if (!name || goal !== 'utilization') return spec;
  const request = runningContainers(podSpec)
    .filter((other) => (container ?? other.name) === other.name)
    .reduce((sum, { resources }) => sum + (requestOf(resources, name) ?? 0), 0);
  const averageValue = formatAmounts({ [name]: Math.max(1, Math.round((request * percent) / 100)) })[name];
  const target = { type: 'AverageValue', averageValue } as const;
  if (container === null) return { type: 'Resource', resource: { name, target } };
  return { type: 'ContainerResource', containerResource: { name, container, target } };
}

export function findConflict(world: World, workload: Workload): Finding<ConflictEvidence> | null {
  const vpa = entryInCharge(world, workload);
  const hpa = vpa && world.hpa.byApp.get(workload.app)?.find((entry) => contestedBy(world, entry).length > 0);
  if (!hpa) return null;
  const resources = contestedBy(world, hpa);
  const { spec } = podTemplateOf(workload.manifest);
  const absoluteMetrics = hpa.config.metrics.map((metric) => asAbsolute(metric, resources, spec));
  const isPlain = hpa.source.kind === 'HorizontalPodAutoscaler';
  return {
    ...channelOf(vpa),
    time: world.time,
    reason: 'ConflictsWithHPA',
    acted: false,
    evidence: {
      kind: 'vpa.conflict',
      vpa: identityOf(vpa),
      resources,
      peacefulPolicies: vpa.source.kind === 'VerticalPodAutoscaler' ? withoutResources(vpa, resources) : null,
      hpa: isPlain ? { name: qualifiedName(hpa.source.metadata), absoluteMetrics } : null,
    },
  };
}
