import { toSeconds } from '../../kube/duration';
import { kedaMetrics, type KedaMetric } from '../../kube/keda/config';
import { evaluateFormula } from '../../kube/keda/formula';
import { scalerOf } from '../../kube/keda/scalers';
import type { Measure } from '../../kube/keda/triggers';
import { podTemplateOf, type Scalable, type ScaledObject } from '../../kube/manifests';
import type { MetricSpec, MetricTarget } from '../../kube/objects/autoscalers';
import { MI, toMilli } from '../../kube/quantity';
import { limitOf, requestOf, runningContainers, toAmount } from '../../kube/requests';
import type { AppSpec, MetricSource } from '../app-spec';
import { costOf } from '../cluster-import/usage';
import { cpuPerRequestOf } from '../cpu-per-request';
import { servingContainer } from '../serving-container';

// Fits assumed values to the workload's autoscaler, so that the autoscaler keeps the initial replica count.

export interface Autoscaled {
  workload: Scalable;
  metrics: MetricSpec[];
  replicas: number;
  minReplicas: number;
  /** The scaled workload's share of the pods that its selector matches. The HPA multiplies its ratio by them all. */
  ownShare: number;
  keda?: ScaledObject;
}

/** The values that were given, which must not be fitted. */
export interface Given {
  load: boolean;
  usage: boolean;
}

type Resource = 'cpu' | 'memory';

const QUEUE_NAME =
  /pubsub|queue|tasks|kafka|rabbitmq|redis|nats|stan\b|servicebus|eventhub|pulsar|kinesis|activemq|sqs|backlog|messages|(?<![a-z])lag(?![a-z])|celery|sidekiq/i;

/** An average target in this range can be requests per second for each pod. */
const PLAUSIBLE_RPS = { min: 1, max: 10_000 };
/** The share of its target at which a metric is set so that it does not cause a scale-up. */
const BELOW_TARGET = 2 / 3;
const SHARE_OF_LIMIT = 0.9;

interface CustomMetric {
  name: string;
  target: number;
  isAverage: boolean;
  measure?: Measure | null;
  /** It is a trigger within this metric's formula. */
  within?: KedaMetric;
}

function customMetrics(metrics: MetricSpec[]): CustomMetric[] {
  return metrics.flatMap((spec) => {
    if (spec.type === 'Resource' || spec.type === 'ContainerResource') return [];
    const { metric, target } = spec.type === 'Pods' ? spec.pods : spec.type === 'Object' ? spec.object : spec.external;
    const amount = toMilli(target.averageValue ?? target.value ?? 0) / 1000;
    return amount > 0 ? [{ name: metric.name, target: amount, isAverage: target.averageValue !== undefined }] : [];
  });
}

/** A formula is fitted through its triggers. */
function withTriggers(metrics: CustomMetric[], keda: ScaledObject | undefined): CustomMetric[] {
  const served = keda ? kedaMetrics(keda) : [];
  return metrics.flatMap((metric) => {
    const source = served.find(({ name }) => name === metric.name);
    const within = source?.formula ? source : undefined;
    const triggers = source?.triggers.filter(({ schedule }) => !schedule);
    return triggers?.map(({ name, measure }) => ({ ...metric, name, measure, within })) ?? metric;
  });
}

const MOST_READING = 1e9;
const HALVINGS = 60;

/** The most that all its triggers can read before a rising formula passes `wanted`. Schedules are taken to be off. */
function readingFor({ formula, triggers }: KedaMetric, wanted: number): number {
  const resultAt = (reading: number): number | null =>
    formula &&
    evaluateFormula(formula.parsed, (name) => {
      const trigger = triggers.find((each) => each.name === name);
      return trigger && (trigger.schedule ? 0 : reading);
    });
  let [low, high] = [0, MOST_READING];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if ((resultAt(middle) ?? 0) > wanted) high = middle;
    else low = middle;
  }
  // No reading reaches it, as with `min(lag, 100)`.
  return high === MOST_READING ? wanted : low;
}

const cpuOfLoad = (spec: AppSpec): number => Number(spec.load) * toSeconds(cpuPerRequestOf(spec)) * 1000;
const rounded = (value: number): number => Number(value.toPrecision(4));

/** Sets such a metric at its target: through the load if it can be a request rate, or else through its own factor. */
function fitCustomMetrics(start: AppSpec, app: Autoscaled, given: Given): AppSpec {
  const { workload, replicas, minReplicas } = app;
  const metrics = withTriggers(customMetrics(app.metrics), app.keda);
  if (metrics.length === 0) return start;
  // A trigger's name may not indicate what it measures.
  const hasQueueTrigger = app.keda?.spec.triggers.some(({ type }) => scalerOf(type).isQueue ?? QUEUE_NAME.test(type));
  const isQueue = ({ name }: CustomMetric): boolean => hasQueueTrigger === true || QUEUE_NAME.test(name);
  const resources = servingContainer(workload, start)?.resources;
  // A queue worker uses no more CPU than this, so one that was measured above it cannot be simulated as one.
  const workerMilli = limitOf(resources, 'cpu') || requestOf(resources, 'cpu') || Infinity;
  const queue = metrics.some(isQueue) && (given.load || cpuOfLoad(start) / replicas < workerMilli);
  let spec: AppSpec = { ...start, ...(queue && { queue }) };
  if (given.load || !spec.load) return spec;
  const share = replicas > minReplicas ? Math.max(0.95, 1 - 0.5 / replicas) : BELOW_TARGET * app.ownShare;
  let isLoadFitted = false;
  for (const metric of metrics) {
    const { name, target, isAverage, measure, within } = metric;
    const [summed, shared] = isAverage ? [replicas, 1] : [1, replicas];
    const wanted = within ? readingFor(within, share * target * summed) * shared : share * target * replicas;
    const ownSource = measure && (measure.endsWith('Rate') ? 'load' : 'backlog');
    const source: MetricSource = !isAverage ? 'loadPerPod' : (ownSource ?? (isQueue(metric) ? 'backlog' : 'load'));
    if (source !== (ownSource ?? (queue ? 'backlog' : 'load')))
      spec = { ...spec, metrics: { ...spec.metrics, [name]: source } };
    const isRate = source === 'load' && !within && target >= PLAUSIBLE_RPS.min && target <= PLAUSIBLE_RPS.max;
    if (isRate && replicas === minReplicas && Number(spec.load) <= target * replicas * app.ownShare)
      isLoadFitted = true;
    else if (isRate && !isLoadFitted && !spec.metricPerRps) {
      spec = { ...spec, load: rounded(wanted), cpuPerRequest: costOf(cpuOfLoad(spec), rounded(wanted)) };
      isLoadFitted = true;
    } else spec = { ...spec, metricPerRps: { ...spec.metricPerRps, [name]: rounded(wanted / Number(spec.load)) } };
  }
  return spec;
}

/** For an app whose load falls by `factor`: its custom metrics read what they did before. */
export function withMetricsScaled(spec: AppSpec, app: Autoscaled | null | undefined, factor: number): AppSpec {
  const factors = new Map(Object.entries(spec.metricPerRps ?? {}));
  for (const { name, measure } of app ? withTriggers(customMetrics(app.metrics), app.keda) : []) {
    const source = spec.metrics?.[name] ?? ((measure ? measure.endsWith('Rate') : !spec.queue) ? 'load' : 'backlog');
    if ((source === 'load' || source === 'loadPerPod') && !factors.has(name)) factors.set(name, 1);
  }
  if (factors.size === 0) return spec;
  return {
    ...spec,
    metricPerRps: Object.fromEntries([...factors].map(([name, per]) => [name, rounded(per * factor)])),
  };
}

interface ResourceGoal {
  resource: Resource;
  container: string | undefined;
  target: MetricTarget;
}

function resourceGoals(metrics: MetricSpec[]): ResourceGoal[] {
  return metrics.flatMap((metric): ResourceGoal[] => {
    if (metric.type !== 'Resource' && metric.type !== 'ContainerResource') return [];
    const { name, target } = metric.type === 'Resource' ? metric.resource : metric.containerResource;
    const container = metric.type === 'Resource' ? undefined : metric.containerResource.container;
    return name === 'cpu' || name === 'memory' ? [{ resource: name, container, target }] : [];
  });
}

function usedBy(spec: AppSpec, resource: Resource, replicas: number): number {
  return resource === 'cpu' ? cpuOfLoad(spec) / replicas : toAmount(resource, spec.memory ?? 0);
}

/** `spec` with the containers that the goal reads at `share` of its target; null if they have no such target. */
function atShareOfGoal(spec: AppSpec, app: Autoscaled, goal: ResourceGoal, share: number): AppSpec | null {
  const { resource, container, target } = goal;
  const serving = servingContainer(app.workload, spec);
  const read = runningContainers(podTemplateOf(app.workload).spec).filter(({ name }) => name === (container ?? name));
  const requested = read.reduce((sum, { resources }) => sum + (requestOf(resources, resource) ?? 0), 0);
  const amount =
    share *
    (target.averageValue === undefined
      ? (requested * (target.averageUtilization ?? 0)) / 100
      : toAmount(resource, target.averageValue));
  if (!(amount > 0)) return null;
  const memoryOf = (bytes: number): string => `${Math.max(1, Math.round(bytes / MI))}Mi`;
  return read.reduce((fitted, each): AppSpec => {
    const part = requested > 0 ? (requestOf(each.resources, resource) ?? 0) / requested : Number(each === serving);
    const use = Math.min(amount * part, SHARE_OF_LIMIT * (limitOf(each.resources, resource) || Infinity));
    if (each !== serving) {
      const own = resource === 'cpu' ? { idleCpu: `${Math.round(use)}m` } : { memory: memoryOf(use) };
      return {
        ...fitted,
        containers: { ...fitted.containers, [each.name]: { ...fitted.containers?.[each.name], ...own } },
      };
    }
    if (resource === 'memory') return { ...fitted, memory: memoryOf(use) };
    const load = (Math.max(1, Math.round(use)) * app.replicas) / (1000 * toSeconds(fitted.cpuPerRequest ?? 0));
    return { ...fitted, load: Number(load.toFixed(2)) };
  }, spec);
}

/** No resource is above its target, and one is at it if nothing else keeps the count above the minimum. */
function fitResources(start: AppSpec, app: Autoscaled, given: Given): AppSpec {
  const goals = resourceGoals(app.metrics).filter(({ resource }) => resource === 'memory' || !given.load);
  let spec = start;
  for (const goal of goals) {
    const used = (each: AppSpec): number => usedBy(each, goal.resource, app.replicas);
    if (used(atShareOfGoal(spec, app, goal, app.ownShare) ?? spec) < used(spec))
      spec = atShareOfGoal(spec, app, goal, BELOW_TARGET * app.ownShare) ?? spec;
  }
  if (given.load || app.replicas <= app.minReplicas || customMetrics(app.metrics).length > 0) return spec;
  const holding = goals.find(({ resource }) => resource === 'cpu') ?? goals[0];
  return (holding && atShareOfGoal(spec, app, holding, 1)) ?? spec;
}

export function atRest(spec: AppSpec, app: Autoscaled, given: Given, fitsResources: boolean): AppSpec {
  if (app.replicas === 0) return fitCustomMetrics(spec, app, { ...given, load: true });
  return fitCustomMetrics(fitsResources && !given.usage ? fitResources(spec, app, given) : spec, app, given);
}
