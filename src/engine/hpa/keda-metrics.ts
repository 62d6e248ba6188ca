import type { KedaConfig, KedaMetric } from '../../kube/keda/config';
import { evaluateFormula } from '../../kube/keda/formula';
import { toMilli } from '../../kube/quantity';
import type { Workload, World } from '../cluster/world';
import type { KedaState } from './keda';
import { readTrigger, type TriggerReading } from './keda-triggers';

// KEDA's metrics server: from its triggers to the External metrics, through the formula and the fallback.

/** One answer for one metric. */
export interface ServedMetric {
  name: string;
  /** In thousandths; null for an error. */
  milli: number | null;
  isActive: boolean;
  triggers: TriggerReading[];
  formula: { text: string; activation: number } | null;
  /** How many reads in a row have failed. */
  failures: number;
  /** The replica count that the fallback requests, in place of a reading. */
  fallback: number | null;
}

function fallbackReplicas({ replicas, behavior }: NonNullable<KedaConfig['fallback']>, current: number): number {
  if (behavior === 'currentReplicas') return current;
  if (behavior === 'currentReplicasIfHigher') return Math.max(current, replicas);
  return behavior === 'currentReplicasIfLower' ? Math.min(current, replicas) : replicas;
}

/** The value at which the HPA proposes `replicas`. For a `Value` target it multiplies by the Ready pods. */
function askingFor(replicas: number, { target, isAverage }: KedaMetric, { readyPods }: Workload): number | null {
  if (isAverage) return toMilli(target) * replicas;
  return readyPods > 0 ? Math.floor((toMilli(target) * replicas) / readyPods) : null;
}

function combine(
  { fallback }: KedaConfig,
  metric: KedaMetric,
  triggers: TriggerReading[],
  failures: number,
  workload: Workload,
): Pick<ServedMetric, 'milli' | 'fallback'> {
  const { formula } = metric;
  const fallsBack = fallback !== null && failures > fallback.failureThreshold;
  if (failures > 0 && !fallsBack) return { milli: null, fallback: null };
  // With the behavior `scalingModifiers`, the formula gets `nil` for each trigger that fails.
  if (!fallsBack || (formula && fallback.behavior === 'scalingModifiers')) {
    const valueOf = (name: string): number | null | undefined => triggers.find((each) => each.name === name)?.value;
    const value = formula ? evaluateFormula(formula.parsed, valueOf) : (triggers[0]?.value ?? null);
    if (value !== null) return { milli: Number.isNaN(value) ? null : Math.round(value * 1000), fallback: null };
  }
  if (!fallback) return { milli: null, fallback: null };
  const replicas = fallbackReplicas(fallback, workload.replicas);
  const milli = askingFor(replicas, metric, workload);
  return { milli, fallback: milli === null ? null : replicas };
}

/** The operator's polls and the HPA's syncs both ask the source, and both count towards the fallback. */
export function serveMetric(
  world: World,
  workload: Workload,
  keda: KedaState,
  metric: KedaMetric,
  asker: 'poll' | 'sync',
): ServedMetric {
  const { name, formula } = metric;
  const polled = asker === 'sync' ? keda.last?.metrics.find((each) => each.name === name)?.triggers : undefined;
  const triggers = metric.triggers.map(
    (trigger, index) => (trigger.isCached && polled?.[index]) || readTrigger(world, workload, trigger),
  );
  const failed = triggers.filter(({ value }) => value === null);
  const isNew = failed.some((reading) => !polled?.includes(reading));
  const failures = failed.length === 0 ? 0 : Math.max(1, (keda.failures.get(name) ?? 0) + Number(isNew));
  keda.failures.set(name, failures);
  const { milli, fallback } = combine(keda.config, metric, triggers, failures, workload);
  const isActive = formula
    ? milli !== null && milli > formula.activation * 1000
    : fallback !== null || triggers.some((each) => each.isActive);
  const shown = formula && { text: formula.text, activation: formula.activation };
  const served = { name, milli, isActive, triggers, formula: shown, failures, fallback };
  if (asker === 'sync') keda.served = [...keda.served, served];
  return served;
}
