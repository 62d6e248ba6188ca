import { podTemplateOf } from '../../kube/manifests';
import { readsResource } from '../../kube/objects/autoscalers';
import type { Container } from '../../kube/objects/pod';
import { MI } from '../../kube/quantity';
import { formatAmount, limitOf, requestOf, runningContainers } from '../../kube/requests';
import { findIn } from '../base/find-in';
import { servingContainerOf, type Cohort } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import { templateTargetOf } from '../scheduler/template-target';
import { connectionLimit, findOtherBottleneck } from '../traffic/bottleneck';
import { percentile95 } from '../traffic/durations';
import { metricSourceOf, podGroups } from '../traffic/metrics';
import { idleLatencyMs } from '../traffic/serving';
import type { Metric } from './config';
import type { Advice, FlatMetric } from './evidence';
import type { Proposal } from './reading';
import { hasRoomFor } from './room';
import type { Sync } from './sync';

// Uses data that the HPA does not have to find which changes would move an app's metrics.

/** A larger request aims this far under the target, outside the tolerance, so that the count comes down again. */
const SHARE_OF_TARGET = 0.8;
const ROUND_UP_TO = { cpu: 10, memory: MI };

const requestFor = (containers: readonly Container[], { name, container }: Metric): number =>
  containers.reduce(
    (sum, each) => sum + ((container ?? each.name) === each.name ? (requestOf(each.resources, name) ?? 0) : 0),
    0,
  );

/** What the pods use whatever their number: idle CPU, base memory, a leak, and the other containers. */
function resourceFloor(workload: Workload, metric: Metric): number {
  const { idleCpuMilli, memoryBytesPerRps } = workload.traffic.behavior;
  const isCpu = metric.name === 'cpu';
  let [used, requested, pods] = [0, 0, 0];
  let last: { cohort: Cohort; request: number } | undefined;
  for (const { count, shape, sample, cohort } of podGroups(workload)) {
    if (!sample) continue;
    if (last?.cohort !== cohort) last = { cohort, request: requestFor(runningContainers(shape.spec), metric) };
    const name = servingContainerOf(cohort)?.name;
    const memoryBytes = sample.memoryBytes - sample.rps * memoryBytesPerRps;
    if ((metric.container ?? name) === name)
      used += count * (isCpu ? Math.min(idleCpuMilli, sample.cpuMilli) : memoryBytes);
    for (const usage of cohort.others) {
      if ((metric.container ?? usage.name) === usage.name) used += count * (isCpu ? usage.cpuMilli : usage.memoryBytes);
    }
    requested += count * last.request;
    pods += count;
  }
  if (metric.goal === 'utilization') return requested > 0 ? Math.floor((100 * used) / requested) : 0;
  return (used / Math.max(1, pods)) * (isCpu ? 1 : 1000);
}

/** What the metric would read with any number of pods, in the unit of its target. */
function floorOf(workload: Workload, { metric, value }: Proposal): number {
  if (readsResource(metric)) return Math.min(value, resourceFloor(workload, metric));
  // A total that the HPA divides among the replicas falls with every added replica.
  if (metric.type !== 'Pods' && metric.goal === 'average') return 0;
  const source = metricSourceOf(workload, metric.name);
  const { behavior, service } = workload.traffic;
  // More pods do not shorten the time in calls.
  const leastMs = service ? percentile95(service.work) * 1000 : idleLatencyMs(behavior);
  if (source === 'latency') return Math.min(value, leastMs * 1000);
  return ['load', 'inFlight', 'own'].includes(source) && metric.type !== 'Pods' ? value : 0;
}

/** Null unless it is a percentage of requests that the template decides, and the larger pods would find room. */
function largerRequest(world: World, workload: Workload, { metric, average }: Proposal): FlatMetric['larger'] {
  const { name: resource } = metric;
  if ((resource !== 'cpu' && resource !== 'memory') || average === null) return null;
  const { spec } = podTemplateOf(workload.manifest);
  const container = spec.containers.find(({ name }) => (metric.container ?? name) === name);
  const pod = findIn(workload.pods, ({ node }) => node !== null);
  if (!container || !pod?.node) return null;
  const total = requestFor(runningContainers(spec), metric);
  if (total !== requestFor(runningContainers(pod.shape.spec), metric)) return null;
  const used = resource === 'cpu' ? average : average / 1000;
  const step = ROUND_UP_TO[resource];
  const added = Math.ceil(((100 * used) / (metric.target * SHARE_OF_TARGET) - total) / step - 1e-6) * step;
  const amount = (requestOf(container.resources, resource) ?? 0) + added;
  const key = resource === 'cpu' ? 'cpuMilli' : 'memoryBytes';
  if (added <= 0 || !hasRoomFor(world, workload, key, pod.shape.requests[key] + added)) return null;
  const quantity = { [resource]: formatAmount(resource, amount) };
  const isOverLimit = amount > (limitOf(container.resources, resource) ?? Infinity);
  const resources = { requests: quantity, ...(isOverLimit && { limits: quantity }) };
  return { resource, amount, container: { name: container.name, resources } };
}

/** Some of its pods are refused, or are Pending with no node to come. */
const lacksRoom = (world: World, { app, creationRefused }: Workload): boolean =>
  creationRefused !== null || findIn(world.ca.refusals.keys(), (shape) => shape.app === app) !== undefined;

function containersWithoutRequest(
  { manifest }: Workload,
  { name: resource, container: only }: Metric,
): Advice['withoutRequest'] {
  const { spec } = podTemplateOf(manifest);
  return runningContainers(spec)
    .filter(({ name, resources }) => (only ?? name) === name && requestOf(resources, resource) === undefined)
    .map((container) => ({ resource, container: container.name, sidecar: !spec.containers.includes(container) }));
}

/** Null if every metric can be read and none is over its target. */
export function adviceFor(world: World, workload: Workload, sync: Sync, upTolerance: number): Advice | null {
  if (sync.outcome !== 'computed' && sync.outcome !== 'failed') return null;
  const bandHigh = ({ metric }: Proposal): number => metric.target * (1 + upTolerance);
  const over = sync.readings.filter(
    (reading): reading is Proposal => !reading.failure && reading.value > bandHigh(reading),
  );
  const lacking = sync.readings.filter(({ failure }) => failure?.code === 'missing-request');
  if (over.length + lacking.length === 0) return null;
  let flat: FlatMetric | null = null;
  let replicasNeeded = 0;
  for (const reading of over) {
    const floor = floorOf(workload, reading);
    if (floor >= bandHigh(reading)) {
      flat ??= { reading: sync.readings.indexOf(reading), floor, larger: largerRequest(world, workload, reading) };
      continue;
    }
    // The HPA's formula assumes that the whole metric falls with more pods, but only the part above the floor does.
    const enough = Math.ceil((reading.pods * (reading.value - floor)) / (bandHigh(reading) - floor));
    replicasNeeded = Math.max(replicasNeeded, reading.replicas, floor > 0 ? enough : 0);
  }
  const { service } = workload.traffic;
  const [found, connections] = [findOtherBottleneck(workload), service && connectionLimit(service)];
  const isOutOfConnections = connections && connections.pods <= workload.replicas && over.length > 0;
  const blockedBy = found && !found.morePodsHelp ? found : isOutOfConnections ? connections.bottleneck : null;
  const advice: Advice = {
    workload: templateTargetOf(workload),
    flat,
    replicasNeeded: Math.min(replicasNeeded, connections?.pods ?? Infinity),
    rollingOut: workload.revisions.some(({ hash, livePods }) => hash !== workload.templateHash && livePods > 0),
    lacksRoom: lacksRoom(world, workload),
    withoutRequest: lacking.flatMap(({ metric }) => containersWithoutRequest(workload, metric)),
  };
  if (blockedBy) advice.blockedBy = blockedBy;
  return advice;
}
