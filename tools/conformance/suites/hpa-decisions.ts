import { deepStrictEqual } from 'node:assert';
import { parseHpa, type Metric } from '../../../src/engine/hpa/config';
import { createHpaMemory, rememberSync } from '../../../src/engine/hpa/memory';
import { conditionStatuses, metricStatus } from '../../../src/engine/hpa/status-fields';
import { decideSync } from '../../../src/engine/hpa/sync';
import { eventsOf } from '../../../src/engine/hpa/sync-messages';
import { readsResource, type HpaSpec } from '../../../src/kube/objects/autoscalers';
import type { PodSpec } from '../../../src/kube/objects/pod';
import type { Quantity } from '../../../src/kube/quantity';
import {
  observeRecorded,
  RECORDED_MINOR,
  RECORDED_PLACE,
  RECORDED_RULES,
  type RecordedPods,
  type Served,
} from './hpa-common';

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

function serve({ pods = [], object, external, unavailable = [] }: Recorded, metric: Metric): Served {
  const series = [(metric.type === 'Object' ? object : external)?.[metric.name] ?? []].flat();
  return { pods, series, isDown: unavailable.includes(readsResource(metric) ? 'resource' : metric.name) };
}

export function check(recorded: Recorded): void {
  const rules = { ...RECORDED_RULES, hpaDownscaleWindowSeconds: recorded.downscaleStabilization };
  const config = parseHpa(recorded.spec, RECORDED_MINOR);
  const memory = createHpaMemory();
  const { spec, status } = recorded.scale;
  const observed = observeRecorded({
    now: 0,
    replicas: spec.replicas,
    statusReplicas: status.replicas,
    podSpec: recorded.podSpec,
    serve: (metric) => serve(recorded, metric),
  });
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
