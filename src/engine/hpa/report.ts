import { readsResource } from '../../kube/objects/autoscalers';
import type { Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import type { HpaMetricView, HpaView } from '../views/views';
import type { Metric } from './config';
import { runsHpa, type HpaEntry } from './entries';
import { pollFinding, syncFinding, waitingFinding } from './findings';

function inspectEntry(world: World, entry: HpaEntry): Finding[] {
  const { last, keda } = entry;
  const ofKeda = keda?.last && keda.last.outcome !== 'active' ? [pollFinding(entry, keda.last)] : [];
  if (!runsHpa(entry)) return ofKeda;
  if (ofKeda.length > 0 && (!last || last.outcome === 'disabled')) return ofKeda;
  return [...ofKeda, last ? syncFinding(world, entry, last) : waitingFinding(world, entry)];
}

export function inspectHpa(world: World, { app }: Workload): Finding[] {
  return world.hpa.byApp.get(app)?.flatMap((entry) => inspectEntry(world, entry)) ?? [];
}

function unitOf(metric: Metric): HpaMetricView['unit'] {
  if (metric.goal === 'utilization') return 'percent';
  if (!readsResource(metric)) return 'plain';
  return metric.name === 'cpu' ? 'millicores' : 'bytes';
}

/** After an edit, the last sync's reading is still valid if it measured the same thing. */
function viewMetric({ memory }: HpaEntry, metric: Metric, index: number): HpaMetricView {
  const unit = unitOf(metric);
  const divisor = unit === 'percent' || unit === 'millicores' ? 1 : 1000;
  const reading = memory.readings?.[index];
  const known =
    reading && !reading.failure && reading.metric.name === metric.name && reading.metric.goal === metric.goal;
  const current = known && reading.ratio !== null ? reading.value / divisor : null;
  return { name: metric.name, unit, current, target: metric.target / divisor };
}

export function viewHpa(world: World, { app }: Workload): HpaView | null {
  const entry = world.hpa.byApp.get(app)?.[0];
  if (!entry) return null;
  const { minReplicas, maxReplicas, metrics } = entry.config;
  const { pause, missingTarget, hasUnknownFormula } = entry.keda?.config ?? {};
  return {
    minReplicas,
    maxReplicas,
    metrics: metrics.map((metric, index) => viewMetric(entry, metric, index)),
    ...(hasUnknownFormula && { stopped: 'unknownFormula' }),
    ...((pause ?? missingTarget) && { stopped: pause ? 'paused' : 'missingTarget' }),
  };
}

/** The chart follows the first metric. */
export function chartedMetric(world: World, { app }: Workload): HpaMetricView | undefined {
  const entry = world.hpa.byApp.get(app)?.[0];
  const metric = entry?.config.metrics[0];
  return entry && metric && viewMetric(entry, metric, 0);
}
