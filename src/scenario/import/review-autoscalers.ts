import { kubernetesVersionOf } from '../../gke/rules';
import { metricsOf } from '../../kube/defaults';
import { hasUnknownFormula, kedaMetrics, missingTargets } from '../../kube/keda/config';
import { SCALER_TYPES } from '../../kube/keda/scalers';
import { KINDS } from '../../kube/kinds';
import { containerDefaults } from '../../kube/limit-range';
import {
  isReplicaScaler,
  isScalable,
  keyOfManifest,
  namespaceOf,
  podTemplateOf,
  qualifiedName,
  targetAppOf,
  type Scaler,
  type Vpa,
  type WorkloadManifest,
} from '../../kube/manifests';
import type { MetricSpec } from '../../kube/objects/autoscalers';
import { requestOf, runningContainers } from '../../kube/requests';
import { formatSelector } from '../../kube/selectors';
import { minorOf, ON_BY_DEFAULT, problemsIn, setsTolerance } from '../../kube/version';
import type { PlacedRemark, Remark } from './notes';
import { onAutopilot } from './review-autopilot';
import type { Setting } from './setting';

const changesRequests = ({ kind }: Scaler): boolean =>
  kind === 'VerticalPodAutoscaler' || kind === 'MultidimPodAutoscaler';

function metricsOfScaler(scaler: Scaler): MetricSpec[] {
  if (scaler.kind === 'HorizontalPodAutoscaler') return metricsOf(scaler.spec);
  return scaler.kind === 'MultidimPodAutoscaler' ? scaler.spec.goals.metrics : [];
}

interface ResourceUse {
  resource: string;
  container?: string;
  /** Utilization is a share of the request. */
  needsRequest: boolean;
}

function resourcesReadBy(scaler: Scaler): ResourceUse[] {
  return metricsOfScaler(scaler).flatMap((metric) => {
    if (metric.type !== 'Resource' && metric.type !== 'ContainerResource') return [];
    const { name, target, ...rest } = metric.type === 'Resource' ? metric.resource : metric.containerResource;
    return [{ resource: name, needsRequest: target.averageValue === undefined, ...rest }];
  });
}

function hasDefaultRequest(resource: string, namespace: string, setting: Setting): boolean {
  return (setting.limitRanges.get(namespace) ?? []).some(
    (item) => item.type === 'Container' && resource in containerDefaults(item).requests,
  );
}

function reviewResource(use: ResourceUse, workload: WorkloadManifest, setting: Setting): Remark[] {
  const { resource } = use;
  const app = qualifiedName(workload.metadata);
  const { spec } = onAutopilot(workload, setting) ?? podTemplateOf(workload);
  const all = runningContainers(spec);
  const containers = all.filter(({ name }) => name === (use.container ?? name));
  if (resource !== 'cpu' && resource !== 'memory') return [{ code: 'unknown-resource', values: { resource } }];
  if (use.container && containers.length === 0) {
    const suggestion = setting.suggest(
      use.container,
      all.map(({ name }) => name),
    );
    return [
      {
        code: 'unknown-name',
        values: { path: ['spec', 'metrics'], thing: 'container', name: use.container, suggestion },
      },
    ];
  }
  const hasPodRequest = !use.container && requestOf(spec.resources, resource) !== undefined;
  if (!use.needsRequest || hasPodRequest || hasDefaultRequest(resource, namespaceOf(workload), setting)) return [];
  const bare = containers.find(({ resources }) => requestOf(resources, resource) === undefined);
  return bare ? [{ code: 'missing-request', values: { app, container: bare.name, resource } }] : [];
}

function controls(vpa: Vpa, workload: WorkloadManifest, resource: string): boolean {
  if (vpa.spec.updatePolicy?.updateMode === 'Off') return false;
  const policies = vpa.spec.resourcePolicy?.containerPolicies ?? [];
  return podTemplateOf(workload).spec.containers.some(({ name }) => {
    const policy =
      policies.find(({ containerName }) => containerName === name) ??
      policies.find(({ containerName }) => containerName === '*');
    return (
      policy?.mode !== 'Off' && (policy?.controlledResources ?? ['cpu', 'memory']).some((each) => each === resource)
    );
  });
}

function reviewRivals(scaler: Scaler, workload: WorkloadManifest, setting: Setting): Remark[] {
  const app = targetAppOf(scaler);
  const key = keyOfManifest(scaler);
  const others = (setting.scalers.get(app) ?? []).filter((other) => keyOfManifest(other) !== key);
  const rival = others.find((other) => [isReplicaScaler, changesRequests].some((does) => does(scaler) && does(other)));
  if (rival)
    return [{ code: 'several-autoscalers', values: { app, other: `${rival.kind} ${qualifiedName(rival.metadata)}` } }];
  if (scaler.kind !== 'VerticalPodAutoscaler') return [];
  return others.flatMap((hpa) =>
    resourcesReadBy(hpa)
      .filter(({ resource }) => controls(scaler, workload, resource))
      .map(({ resource }): Remark => ({
        code: 'contested-resource',
        values: { app, resource, hpa: qualifiedName(hpa.metadata) },
      })),
  );
}

function reviewSelector(scaler: Scaler, workload: WorkloadManifest, setting: Setting): Remark[] {
  if (!isReplicaScaler(scaler) || !isScalable(workload)) return [];
  const app = targetAppOf(scaler);
  const apps = setting.selectedApps(workload);
  const other = apps.find((each) => each !== app);
  const selector = formatSelector(workload.spec.selector);
  return other ? [{ code: 'selector-overlap', values: { app, selector, other, more: apps.length - 2 } }] : [];
}

function assumedMetrics(scaler: Scaler, setting: Setting): Remark[] {
  const app = targetAppOf(scaler);
  const { metrics = {}, queue = false } = setting.apps.get(app) ?? {};
  return metricsOfScaler(scaler).flatMap((spec): Remark[] => {
    if (spec.type === 'Resource' || spec.type === 'ContainerResource') return [];
    const { name } = (spec.type === 'Pods' ? spec.pods : spec.type === 'Object' ? spec.object : spec.external).metric;
    return Object.hasOwn(metrics, name)
      ? []
      : [{ code: 'assumed-metric', values: { app, metric: name, isQueue: queue } }];
  });
}

function reviewVersion(scaler: Scaler, { settings }: Setting): PlacedRemark[] {
  const version = kubernetesVersionOf(settings.cluster);
  const minor = minorOf(version);
  const refusals = problemsIn(minor, scaler).map((problem): PlacedRemark => ({
    code: 'invalid',
    values: { problem },
    at: problem.path,
  }));
  const ofKeda = scaler.kind === 'ScaledObject' ? scaler.spec.advanced?.horizontalPodAutoscalerConfig : undefined;
  const spec = scaler.kind === 'HorizontalPodAutoscaler' ? scaler.spec : ofKeda;
  const drops = spec && setsTolerance(spec) && minor < ON_BY_DEFAULT.HPAConfigurableTolerance;
  return drops ? [...refusals, { code: 'tolerance-dropped', values: { version } }] : refusals;
}

function reviewTriggers(scaler: Scaler, setting: Setting): PlacedRemark[] {
  if (scaler.kind !== 'ScaledObject') return [];
  const app = targetAppOf(scaler);
  const remarks = missingTargets(scaler).map(({ index, ...missing }): PlacedRemark => ({
    code: 'trigger-target',
    values: { ...missing, isKnown: SCALER_TYPES.includes(missing.type) },
    at: ['spec', 'triggers', index],
  }));
  if (hasUnknownFormula(scaler))
    remarks.push({ code: 'unknown-formula', values: {}, at: ['spec', 'advanced', 'scalingModifiers', 'formula'] });
  const isUncounted = kedaMetrics(scaler).some(({ triggers }) => triggers.some((each) => each.cap && !each.partitions));
  if (isUncounted && !setting.apps.get(app)?.partitions) remarks.push({ code: 'assumed-partitions', values: { app } });
  return remarks;
}

export const reviewScaler = (scaler: Scaler, setting: Setting): PlacedRemark[] => [
  ...reviewVersion(scaler, setting),
  ...reviewTriggers(scaler, setting),
  ...reviewTarget(scaler, setting),
];

function reviewTarget(scaler: Scaler, setting: Setting): Remark[] {
  const app = targetAppOf(scaler);
  const { kind = 'Deployment' } =
    scaler.kind === 'VerticalPodAutoscaler' ? scaler.spec.targetRef : scaler.spec.scaleTargetRef;
  const workload = setting.workloads.get(app);
  const target = `${kind} ${app}`;
  if (workload?.kind !== kind) {
    const suggestion = workload ? `${workload.kind} ${app}` : setting.suggest(app, setting.workloads.keys());
    return [{ code: 'missing-target', values: { target, suggestion } }];
  }
  if (isReplicaScaler(scaler) && !KINDS[kind].scalable) {
    return [{ code: 'unscalable-target', values: { target } }];
  }
  return [
    ...resourcesReadBy(scaler).flatMap((use) => reviewResource(use, workload, setting)),
    ...reviewRivals(scaler, workload, setting),
    ...reviewSelector(scaler, workload, setting),
    ...assumedMetrics(scaler, setting),
  ];
}
