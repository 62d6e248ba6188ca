import { manifestsOfKind } from '../../engine/cluster/config';
import type { World } from '../../engine/cluster/world';
import { scaledObjectStatus } from '../../engine/hpa/keda-status';
import { listHpaObjects, type HpaObject } from '../../engine/hpa/status';
import type { MetricStatus } from '../../engine/hpa/status-fields';
import { listMpaObjects, type MpaObject } from '../../engine/views/mpa-status';
import { listVpaObjects, type VpaObject } from '../../engine/vpa/status';
import type { ScaledObject } from '../../kube/manifests';
import type { MetricSpec, MetricTarget, ScalingRules } from '../../kube/objects/autoscalers';
import { field, indent, section, underlined } from '../printers';
import { AGE, defineResource, identifyManifest, namesOfKind, type CommonLines, type Identity } from './resource';
import { storedQuantity, withoutEmpty } from './stored';
import { storedHpaSpec } from './stored-hpa';

type Autoscaler = HpaObject | VpaObject | MpaObject;

const UNKNOWN = '<unknown>';
const METRICS_IN_TABLE = 2;

const COMMON = {
  namespaced: true,
  identify: ({ metadata: { creationTimestamp, ...metadata } }: Autoscaler, world: World): Identity => ({
    ...metadata,
    createdAt: Date.parse(creationTimestamp) / 1000 - world.start.unixSeconds,
  }),
  body: ({ spec, status }: Autoscaler) => ({ spec, status }),
};

/** `resource` is set for the metrics that read one; `title` is how `kubectl describe` names the metric. */
function nameMetric(metric: MetricSpec): { target: MetricTarget; title: string; resource?: string } {
  switch (metric.type) {
    case 'Resource':
      return { ...metric.resource, resource: metric.resource.name, title: `resource ${metric.resource.name} on pods` };
    case 'ContainerResource': {
      const { name, container, target } = metric.containerResource;
      return { target, resource: name, title: `resource ${name} of container "${container}" on pods` };
    }
    case 'Pods':
      return { ...metric.pods, title: `"${metric.pods.metric.name}" on pods` };
    case 'Object': {
      const { kind, name } = metric.object.describedObject;
      return { ...metric.object, title: `"${metric.object.metric.name}" on ${kind}/${name}` };
    }
    case 'External':
      return { ...metric.external, title: `"${metric.external.metric.name}"` };
  }
}

function amountOf(values: Omit<MetricTarget, 'type'> | undefined): string {
  if (values?.averageUtilization !== undefined) return `${values.averageUtilization}%`;
  return storedQuantity(values?.averageValue ?? values?.value ?? UNKNOWN);
}

function readMetrics(
  metrics: readonly MetricSpec[],
  statuses: readonly MetricStatus[] | null,
): { cell: string; line: string }[] {
  return metrics.map((metric, index) => {
    const { target, title, resource } = nameMetric(metric);
    const status = statuses?.[index];
    const current = (
      status?.resource ??
      status?.containerResource ??
      status?.pods ??
      status?.object ??
      status?.external
    )?.current;
    const [now, goal] = [amountOf(current), amountOf(target)];
    const isTotal = metric.type === 'Object' || metric.type === 'External';
    const isAverage = target.type === 'AverageValue';
    const isShare = target.type === 'Utilization';
    const note = isShare
      ? '  (as a percentage of request)'
      : isTotal
        ? ` (target ${isAverage ? 'average ' : ''}value)`
        : '';
    return {
      cell: `${resource ? `${resource}: ` : ''}${now}/${goal}${isTotal && isAverage ? ' (avg)' : ''}`,
      line: `${title}${note}:\t${now}${isShare && current ? ` (${current.averageValue})` : ''} / ${goal}`,
    };
  });
}

function targetsCell(metrics: readonly MetricSpec[], statuses: readonly MetricStatus[] | null): string {
  const cells = readMetrics(metrics, statuses).map(({ cell }) => cell);
  const more = cells.length > METRICS_IN_TABLE ? ` + ${cells.length - METRICS_IN_TABLE} more...` : '';
  return cells.slice(0, METRICS_IN_TABLE).join(', ') + more;
}

const referenceOf = ({ spec: { scaleTargetRef } }: HpaObject | MpaObject): string =>
  `${scaleTargetRef.kind}/${scaleTargetRef.name}`;

function describeRules({
  stabilizationWindowSeconds: window,
  selectPolicy = 'Max',
  policies = [],
}: ScalingRules): string[] {
  return [
    ...(window === undefined ? [] : [`Stabilization Window: ${window} seconds`]),
    `Select Policy: ${selectPolicy}`,
    ...section(
      'Policies',
      policies.map(
        ({ type, value, periodSeconds }) => `- Type: ${type}\tValue: ${value}\tPeriod: ${periodSeconds} seconds`,
      ),
    ),
  ];
}

function describeHpa(hpa: HpaObject, _: World, { created, metadata }: CommonLines): string[] {
  const { metrics = [], minReplicas = 1, maxReplicas, behavior, scaleTargetRef } = storedHpaSpec(hpa.spec);
  const { currentMetrics, currentReplicas, desiredReplicas, conditions } = hpa.status;
  const rows = conditions.map(({ type, status, reason, message }) => [type, status, reason, message]);
  return [
    ...metadata,
    ...created,
    ...field('Reference', referenceOf(hpa)),
    ...field('Metrics', '( current / target )'),
    ...indent(readMetrics(metrics, currentMetrics).map(({ line }) => line)),
    ...field('Min replicas', minReplicas),
    ...field('Max replicas', maxReplicas),
    ...section('Behavior', [
      ...section('Scale Up', behavior?.scaleUp ? describeRules(behavior.scaleUp) : []),
      ...section('Scale Down', behavior?.scaleDown ? describeRules(behavior.scaleDown) : []),
    ]),
    ...field(`${scaleTargetRef.kind} pods`, `${currentReplicas} current / ${desiredReplicas} desired`),
    ...section('Conditions', rows.length > 0 ? underlined(['Type', 'Status', 'Reason', 'Message'], rows) : []),
  ];
}

export const hpas = defineResource<HpaObject>({
  ...COMMON,
  ...namesOfKind('HorizontalPodAutoscaler'),
  sources: listHpaObjects,
  body: ({ spec, status: { currentMetrics, desiredReplicas, ...others } }) => ({
    spec: storedHpaSpec(spec),
    status: { currentMetrics, desiredReplicas, ...withoutEmpty(others) },
  }),
  columns: [
    ['REFERENCE', referenceOf],
    ['TARGETS', ({ spec, status }) => targetsCell(spec.metrics ?? [], status.currentMetrics)],
    ['MINPODS', ({ spec }) => spec.minReplicas ?? 1],
    ['MAXPODS', ({ spec }) => spec.maxReplicas],
    ['REPLICAS', ({ status }) => status.currentReplicas],
    AGE,
  ],
  details: describeHpa,
});

export const vpas = defineResource<VpaObject>({
  ...COMMON,
  ...namesOfKind('VerticalPodAutoscaler'),
  sources: listVpaObjects,
  columns: [
    ['MODE', ({ spec }) => spec.updatePolicy?.updateMode ?? ''],
    ['CPU', ({ status }) => status.recommendation?.containerRecommendations[0]?.target.cpu ?? ''],
    ['MEM', ({ status }) => status.recommendation?.containerRecommendations[0]?.target.memory ?? ''],
    ['PROVIDED', ({ status }) => status.conditions.find(({ type }) => type === 'RecommendationProvided')?.status ?? ''],
    AGE,
  ],
});

export const mpas = defineResource<MpaObject>({
  ...COMMON,
  ...namesOfKind('MultidimPodAutoscaler'),
  sources: listMpaObjects,
  columns: [AGE],
  wideColumns: [
    ['REFERENCE', referenceOf],
    ['TARGETS', ({ spec, status }) => targetsCell(spec.goals.metrics, status.currentMetrics)],
    ['REPLICAS', ({ status }) => status.currentReplicas],
  ],
});

const conditionCell =
  (wanted: string) =>
  (object: ScaledObject, world: World): string =>
    scaledObjectStatus(world, object)?.conditions.find(({ type }) => type === wanted)?.status ?? '';

export const scaledObjects = defineResource<ScaledObject>({
  ...namesOfKind('ScaledObject'),
  sources: (world) => manifestsOfKind(world, 'ScaledObject'),
  identify: identifyManifest,
  body: (object, world) => ({ spec: object.spec, status: scaledObjectStatus(world, object) }),
  columns: [
    ['SCALETARGETKIND', (object, world) => scaledObjectStatus(world, object)?.scaleTargetKind ?? ''],
    ['SCALETARGETNAME', ({ spec }) => spec.scaleTargetRef.name],
    ['MIN', ({ spec }) => spec.minReplicaCount ?? ''],
    ['MAX', ({ spec }) => spec.maxReplicaCount ?? ''],
    ['READY', conditionCell('Ready')],
    ['ACTIVE', conditionCell('Active')],
    ['FALLBACK', conditionCell('Fallback')],
    ['PAUSED', conditionCell('Paused')],
    ['TRIGGERS', (object, world) => scaledObjectStatus(world, object)?.triggersTypes ?? ''],
    AGE,
  ],
});
