import { deepStrictEqual } from 'node:assert';
import { parseHpa, type Metric } from '../../../src/engine/hpa/config';
import { createHpaMemory, rememberSync } from '../../../src/engine/hpa/memory';
import { conditionStatuses } from '../../../src/engine/hpa/status-fields';
import { decideSync } from '../../../src/engine/hpa/sync';
import type { HpaSpec } from '../../../src/kube/objects/autoscalers';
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

function serve({ podSpec, script }: Recorded, { pods = {}, value }: RecordedSync, metric: Metric): Served {
  if (value === null) return { pods: [], series: [], isDown: true };
  const container = metric.container ?? podSpec.containers[0]?.name ?? '';
  const using = (amount: Quantity | undefined): RecordedPods =>
    amount === undefined
      ? {}
      : { usage: { [container]: { [metric.name]: amount } }, custom: { [metric.name]: amount } };
  const starting = { startTime: 0, ready: 'False', lastTransitionTime: 0 } as const;
  const everyState: RecordedPods[] = [
    { count: pods.ready, ...using(value) },
    { count: pods.unready, ...starting, ...using(script.startingUsage) },
    { count: pods.pending, ...starting, phase: 'Pending' },
    { count: pods.noMetrics },
  ];
  return { pods: everyState.filter(({ count }) => count), series: [value], isDown: false };
}

export function check(recorded: Recorded): void {
  const config = parseHpa(recorded.spec, RECORDED_MINOR);
  const memory = createHpaMemory();
  for (const step of recorded.syncs) {
    const { t, replicas, desiredReplicas, scaledTo = null, reasons } = step;
    const observed = observeRecorded({
      now: t,
      replicas,
      statusReplicas: replicas,
      podSpec: recorded.podSpec,
      serve: (metric) => serve(recorded, step, metric),
    });
    const sync = decideSync(config, memory, observed, RECORDED_RULES);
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
