import type { ScalingPolicy } from '../../kube/objects/autoscalers';
import type { Behavior, Direction, HpaConfig } from './config';

interface ScaleEvent {
  time: number;
  /** Negative on the way down. */
  change: number;
}

/** The controller's own writes; manual edits are not among them. */
export type ScaleEvents = Record<Direction, ScaleEvent[]>;

/** `doubling`: the limit of an HPA with no `behavior`. */
type Rate = { rule: 'doubling' | 'disabled' } | { rule: 'policy'; policy: ScalingPolicy; periodStart: number };

export type Limit =
  | { reason: 'TooManyReplicas' | 'TooFewReplicas'; replicas: number }
  | { reason: 'ScaleUpLimit' | 'ScaleDownLimit'; replicas: number; rate: Rate };

interface Allowance {
  replicas: number;
  rate: Rate;
}

/**
 * A new event overwrites one that is older than its own direction's periods, even if a longer period of the other
 * direction still needs it. This matches the real controller.
 */
export function rememberScaleEvent(events: ScaleEvents, behavior: Behavior, event: ScaleEvent): void {
  const direction = event.change > 0 ? 'up' : 'down';
  const list = events[direction];
  const longestPeriod = Math.max(...behavior[direction].policies.map(({ periodSeconds }) => periodSeconds));
  const outdated = list.findLastIndex(({ time }) => event.time - time >= longestPeriod);
  list[outdated === -1 ? list.length : outdated] = event;
}

function changeWithin({ up, down }: ScaleEvents, now: number, periodSeconds: number): number {
  return [...up, ...down].reduce((sum, { time, change }) => (now - time < periodSeconds ? sum + change : sum), 0);
}

/** The rounding errors are upstream's: +10% of 50 allows 56. */
function allowedBy({ type, value }: ScalingPolicy, start: number, direction: Direction): number {
  if (type === 'Pods') return direction === 'up' ? start + value : start - value;
  return direction === 'up' ? Math.ceil(start * (1 + value / 100)) : Math.trunc(start * (1 - value / 100));
}

function allowance(
  behavior: Behavior,
  direction: Direction,
  current: number,
  events: ScaleEvents,
  now: number,
): Allowance {
  const { select, policies } = behavior[direction];
  if (select === 'Disabled') return { replicas: current, rate: { rule: 'disabled' } };
  const sign = (direction === 'up') === (select === 'Max') ? 1 : -1;
  const { replicas, rate } = policies
    .map((policy): Allowance => {
      const periodStart = current - changeWithin(events, now, policy.periodSeconds);
      return { replicas: allowedBy(policy, periodStart, direction), rate: { rule: 'policy', policy, periodStart } };
    })
    .reduce((best, other) => (sign * other.replicas > sign * best.replicas ? other : best));
  return { replicas: direction === 'up' ? Math.max(replicas, current) : Math.min(replicas, current), rate };
}

/** The clamp that changes `stable`, if any. A rate is named only when it is strictly tighter than the bound. */
export function findLimit(
  { minReplicas, maxReplicas, behavior }: HpaConfig,
  stable: number,
  current: number,
  events: ScaleEvents,
  now: number,
): Limit | null {
  if (stable > current) {
    const { replicas, rate }: Allowance = behavior
      ? allowance(behavior, 'up', current, events, now)
      : { replicas: Math.max(2 * current, 4), rate: { rule: 'doubling' } };
    if (replicas < maxReplicas) return stable > replicas ? { reason: 'ScaleUpLimit', replicas, rate } : null;
    return stable > maxReplicas ? { reason: 'TooManyReplicas', replicas: maxReplicas } : null;
  }
  if (stable < current && behavior) {
    const { replicas, rate } = allowance(behavior, 'down', current, events, now);
    if (replicas > minReplicas) return stable < replicas ? { reason: 'ScaleDownLimit', replicas, rate } : null;
  }
  return stable < minReplicas ? { reason: 'TooFewReplicas', replicas: minReplicas } : null;
}
