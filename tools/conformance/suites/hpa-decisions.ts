import { deepStrictEqual } from 'node:assert';
import { parseHpa, readsEachPod, type Metric } from '../../../src/engine/hpa/config';
import { createHpaMemory, rememberSync } from '../../../src/engine/hpa/memory';
import type { MetricInput, PodGroup } from '../../../src/engine/hpa/observation';
import { conditionStatuses, metricStatus } from '../../../src/engine/hpa/status-fields';
import { decideSync } from '../../../src/engine/hpa/sync';
import { eventsOf } from '../../../src/engine/hpa/sync-messages';
import { readsResource, type HpaSpec } from '../../../src/kube/objects/autoscalers';
import type { PodSpec, ResourceList } from '../../../src/kube/objects/pod';
import { toMilli, type Quantity } from '../../../src/kube/quantity';
import { healthyPod, podWith, RECORDED_PLACE, RECORDED_RULES } from './hpa-common';

interface RecordedPods {
  count?: number;
  phase?: PodGroup['phase'];
  startTime?: number | null;
  ready?: PodGroup['ready'];
  lastTransitionTime?: number;
  deleting?: boolean;
  gone?: boolean;
  spec?: PodSpec;
  usage?: Record<string, ResourceList>;
  timestamp?: number;
  window?: number;
  custom?: Record<string, Quantity>;
}

interface Recorded {
  downscaleStabilization: number;
  spec: HpaSpec;
  scale: Record<'spec' | 'status', { replicas: number }>;
  podSpec: PodSpec;
  pods?: RecordedPods[];
  object?: Record<string, Quantity>;
  external?: Record<string, Quantity[]>;
  unavailable?: string[];
  expect: unknown;
}

/** What the metrics client makes of one pod's entry: nothing if a container that counts lacks the resource. */
function sampleOf({ usage = {}, custom }: RecordedPods, { type, name, container }: Metric): number | null {
  const counted = container === null ? Object.values(usage) : [usage[container]];
  const parts = type === 'Pods' ? [custom?.[name]] : counted.map((resources) => resources?.[name]);
  if (parts.length === 0 || !parts.every((part) => part !== undefined)) return null;
  return parts.reduce<number>((sum, part) => sum + toMilli(part), 0);
}

function toGroup(pods: RecordedPods, metric: Metric, podSpec: PodSpec): PodGroup {
  const healthy = healthyPod(pods.spec ?? podSpec, 0);
  return {
    ...healthy,
    count: pods.count ?? 1,
    phase: pods.gone ? 'Gone' : (pods.phase ?? healthy.phase),
    terminating: pods.deleting ?? false,
    startedAt: pods.startTime === undefined ? healthy.startedAt : pods.startTime,
    ready: pods.ready === undefined ? healthy.ready : pods.ready,
    readyChangedAt: pods.lastTransitionTime ?? healthy.readyChangedAt,
    value: readsEachPod(metric) ? sampleOf(pods, metric) : null,
    sampledFrom: (pods.timestamp ?? -10) - (pods.window ?? 30),
  };
}

function serve({ pods = [], podSpec, object, external, unavailable }: Recorded, metric: Metric): MetricInput | null {
  if (unavailable?.includes(readsResource(metric) ? 'resource' : metric.name)) return null;
  const groups = pods.map((group) => toGroup(group, metric, podSpec));
  if (readsEachPod(metric)) {
    const empty = pods.every(
      ({ usage, custom }) => (readsResource(metric) ? usage : custom?.[metric.name]) === undefined,
    );
    return { empty, pods: groups, series: [] };
  }
  const served = [(metric.type === 'Object' ? object : external)?.[metric.name] ?? []].flat();
  return { empty: served.length === 0, pods: groups, series: served.map(toMilli) };
}

export function check(recorded: Recorded): void {
  const rules = { ...RECORDED_RULES, hpaDownscaleWindowSeconds: recorded.downscaleStabilization };
  const config = parseHpa(recorded.spec);
  const memory = createHpaMemory();
  const { spec, status } = recorded.scale;
  const read = (metric: Metric): MetricInput | null => serve(recorded, metric);
  const observed = { now: 0, replicas: spec.replicas, statusReplicas: status.replicas, podWith, read };
  const sync = decideSync(config, memory, observed, rules);
  rememberSync(memory, config, sync, rules);
  deepStrictEqual(
    {
      scaledTo: sync.desired === sync.current ? null : sync.desired,
      currentReplicas: memory.currentReplicas,
      desiredReplicas: memory.desiredReplicas,
      currentMetrics: memory.readings?.map(metricStatus) ?? null,
      conditions: conditionStatuses(memory, RECORDED_PLACE),
      events: eventsOf(sync, RECORDED_PLACE),
    },
    recorded.expect,
  );
}
