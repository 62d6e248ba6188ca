import type { HpaMetricView } from '../../../engine/views/views';
import type { AppFacts, HpaFacts } from '../apps/app-facts';
import { sliderEnd } from '../load-rate';

const PERCENT_END = 150;

/** The end of a gauge's bar. `last` is kept as long as the target is well inside it. */
export function scaleFor(unit: HpaMetricView['unit'], target: number, last: number | null): number {
  if (unit === 'percent') return PERCENT_END * Math.max(1, Math.ceil(target / (0.9 * PERCENT_END)));
  if (last !== null && target >= 0.1 * last && target <= 0.9 * last) return last;
  return sliderEnd(1.6 * target, target < 0.5 ? 0.1 : 1);
}

/** The count that the HPA's formula gives for its last reading and this target. Null where more goes into it. */
export function podsAtTarget({ replicas, readyPods }: AppFacts, hpa: HpaFacts, target: number): number | null {
  const { reading, metrics, podsRead, tolerance, minReplicas, maxReplicas } = hpa;
  if (reading.current === null || metrics > 1 || readyPods !== replicas || podsRead !== replicas) return null;
  const ratio = reading.current / target;
  if (ratio >= 1 - tolerance.down && ratio <= 1 + tolerance.up) return replicas;
  return Math.min(maxReplicas, Math.max(minReplicas, Math.ceil(ratio * replicas)));
}
