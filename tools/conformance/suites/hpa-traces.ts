import { deepStrictEqual } from 'node:assert';
import { parseHpa, readsEachPod, type Metric } from '../../../src/engine/hpa/config';
import { createHpaMemory, rememberSync } from '../../../src/engine/hpa/memory';
import type { MetricInput, PodGroup } from '../../../src/engine/hpa/observation';
import { conditionStatuses } from '../../../src/engine/hpa/status-fields';
import { decideSync } from '../../../src/engine/hpa/sync';
import type { HpaSpec } from '../../../src/kube/objects/autoscalers';
import type { PodSpec } from '../../../src/kube/objects/pod';
import { toMilli, type Quantity } from '../../../src/kube/quantity';
import { healthyPod, podWith, RECORDED_PLACE, RECORDED_RULES } from './hpa-common';

interface RecordedSync {
  t: number;
  replicas: number;
  pods?: Partial<Record<'ready' | 'unready' | 'pending' | 'noMetrics', number>>;
  value: Quantity | null;
  desiredReplicas: number;
  scaledTo?: number;
  reasons: (string | null)[];
}

interface Recorded {
  spec: HpaSpec;
  podSpec: PodSpec;
  script: { startingUsage?: Quantity };
  syncs: RecordedSync[];
}

function serve(
  { podSpec, script }: Recorded,
  { t, pods = {}, value }: RecordedSync,
  metric: Metric,
): MetricInput | null {
  if (value === null) return null;
  const healthy = healthyPod(podSpec, t);
  const starting = { ...healthy, startedAt: t, ready: 'False', readyChangedAt: t } as const;
  const startingUsage = script.startingUsage === undefined ? null : toMilli(script.startingUsage);
  const everyState: PodGroup[] = [
    { ...healthy, count: pods.ready ?? 0, value: toMilli(value) },
    { ...starting, count: pods.unready ?? 0, value: startingUsage },
    { ...starting, count: pods.pending ?? 0, phase: 'Pending' },
    { ...healthy, count: pods.noMetrics ?? 0 },
  ];
  const groups = everyState.filter(({ count }) => count > 0);
  const empty = readsEachPod(metric) && groups.every((group) => group.value === null);
  return { empty, pods: groups, series: [toMilli(value)] };
}

export function check(recorded: Recorded): void {
  const config = parseHpa(recorded.spec);
  const memory = createHpaMemory();
  for (const step of recorded.syncs) {
    const { t, replicas, desiredReplicas, scaledTo = null, reasons } = step;
    const read = (metric: Metric): MetricInput | null => serve(recorded, step, metric);
    const sync = decideSync(
      config,
      memory,
      { now: t, replicas, statusReplicas: replicas, podWith, read },
      RECORDED_RULES,
    );
    rememberSync(memory, config, sync, RECORDED_RULES);
    deepStrictEqual(
      {
        t,
        desiredReplicas: memory.desiredReplicas,
        scaledTo: sync.desired === sync.current ? null : sync.desired,
        reasons: conditionStatuses(memory, RECORDED_PLACE).map(({ reason }) => reason),
      },
      { t, desiredReplicas, scaledTo, reasons: reasons.filter(Boolean) },
    );
  }
}
