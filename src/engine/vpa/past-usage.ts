import { DAY } from '../../kube/duration';
import { clamp } from '../../kube/math';
import { readsResource } from '../../kube/objects/autoscalers';
import { requestOf } from '../../kube/requests';
import { servingContainerOf, type Cohort } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import type { Metric } from '../hpa/config';
import { loadInHistory, metricSourceOf, usageInHistory } from '../traffic/metrics';
import { createPeak, learnCpu, learnMemory, type MemoryPeak } from './aggregate';
import { forEachContainer, usageLogOf } from './usage';

// The days before 0:00, worked out from each app's load without simulating the cluster.

/** Older samples would weigh less than a billionth of the newest. */
const LONGEST_HISTORY_SECONDS = 30 * DAY;

/** The requests per second at which one pod meets the metric's target; null if the metric does not follow load. */
function rpsAtTarget(workload: Workload, cohort: Cohort, metric: Metric): number | null {
  if (!readsResource(metric)) {
    const perRps = workload.traffic.behavior.metricPerRps.get(metric.name);
    if (perRps !== undefined) return perRps > 0 ? metric.target / 1000 / perRps : null;
    return metric.goal === 'average' && metricSourceOf(workload, metric.name) === 'load' ? metric.target / 1000 : null;
  }
  const { shape, othersTotal } = cohort;
  const serving = servingContainerOf(cohort);
  if (metric.name !== 'cpu' || (metric.container !== null && metric.container !== serving?.name)) return null;
  const wholePod = metric.container === null;
  const request = wholePod ? shape.requests.cpuMilli : (requestOf(serving?.resources, 'cpu') ?? 0);
  const targetMilli = metric.goal === 'utilization' ? (request * metric.target) / 100 : metric.target;
  const { idleCpuMilli, cpuMilliPerRps } = workload.traffic.behavior;
  const forRequests = targetMilli - idleCpuMilli - (wholePod ? othersTotal.cpuMilli : 0);
  return forRequests > 0 && cpuMilliPerRps > 0 ? forRequests / cpuMilliPerRps : null;
}

/** An HPA is assumed to have met its target exactly. Without one, the count is assumed constant. */
function replicasByLoad(world: World, workload: Workload, cohort: Cohort): (load: number) => number {
  const config = world.hpa.byApp.get(workload.app)?.[0]?.config;
  const capacities = config?.metrics.flatMap((metric) => rpsAtTarget(workload, cohort, metric) ?? []) ?? [];
  if (!config || capacities.length === 0) return () => workload.pods.size;
  const rpsPerPod = Math.min(...capacities);
  return (load) => clamp(Math.ceil(load / rpsPerPod), Math.max(1, config.minReplicas), config.maxReplicas);
}

function learnPast(world: World, workload: Workload, cohort: Cohort, seconds: number): void {
  const log = usageLogOf(world, workload);
  const replicasAt = replicasByLoad(world, workload, cohort);
  const loadAt = loadInHistory(world, workload);
  const peaks: MemoryPeak[] = [];
  const interval = world.rules.vpaIntervalSeconds;
  for (let time = world.time - seconds; time < world.time; time += interval) {
    const load = loadAt(time);
    const pods = replicasAt(load);
    forEachContainer(log, cohort, usageInHistory(workload, cohort, load / pods), (aggregate, usage, index) => {
      learnCpu(aggregate, usage.cpuMilli, time, pods);
      learnMemory(aggregate, (peaks[index] ??= createPeak()), usage.memoryBytes, time, workload.pods.size);
    });
  }
}

export function learnPastUsage(world: World, seconds: number): void {
  for (const workload of world.workloads.values()) {
    const [cohort] = workload.traffic.cohorts;
    if (cohort && !workload.system) learnPast(world, workload, cohort, Math.min(seconds, LONGEST_HISTORY_SECONDS));
  }
}
