import type { KedaConfig, MissingTarget } from '../../kube/keda/config';
import type { ServedMetric } from './keda-metrics';

/** One poll of the triggers by KEDA's operator. */
export interface Poll {
  time: number;
  /** `held`: an annotation stops the step to or from zero. `raised`: to the minimum, with no trigger active. */
  outcome:
    | 'active'
    | 'woke'
    | 'raised'
    | 'cooling'
    | 'slept'
    | 'idle'
    | 'held'
    | 'failed'
    | 'fallback'
    | 'paused'
    | 'missing-target'
    | 'unknown-formula';
  current: number;
  desired: number;
  metrics: ServedMetric[];
  isActive: boolean;
  /** An annotation makes it active. */
  isForced: boolean;
  cooldownSeconds: number;
  /** When it goes idle unless a trigger becomes active. */
  sleepsAt: number;
  /** The fallback begins after more failures than this. */
  failureThreshold: number | null;
  pausedReplicas: number | null;
  missingTarget: MissingTarget | null;
}

export interface KedaState {
  config: KedaConfig;
  dueAt: number;
  lastActiveAt: number | null;
  last: Poll | null;
  /** By metric, how many reads in a row have failed. */
  readonly failures: Map<string, number>;
  /** What the HPA's last sync was given. */
  served: ServedMetric[];
  /** The count that KEDA found, which it can restore when the ScaledObject is deleted. */
  originalReplicas: number | null;
}

interface Observed {
  now: number;
  createdAt: number;
  replicas: number;
  minReplicas: number;
  /** None while KEDA has no HPA. */
  metrics: ServedMetric[];
}

type Verdict = Pick<Poll, 'outcome'> & Partial<Pick<Poll, 'desired'>>;

function decide({ config, last }: KedaState, poll: Omit<Poll, 'outcome'>, minReplicas: number): Verdict {
  const { pause, missingTarget, idleReplicas, fallback } = config;
  const { current, metrics, isActive, time, sleepsAt } = poll;
  if (pause) {
    // KEDA sets the count when it sees the annotation, and then stops polling.
    const isDone = last?.outcome === 'paused' && last.pausedReplicas === pause.replicas;
    return { outcome: 'paused', desired: isDone ? current : (pause.replicas ?? current) };
  }
  if (missingTarget) return { outcome: 'missing-target' };
  if (config.hasUnknownFormula) return { outcome: 'unknown-formula' };
  if (isActive && current < minReplicas)
    return config.pausesScaleOut ? { outcome: 'held' } : { outcome: 'woke', desired: minReplicas };
  if (metrics.some((metric) => metric.fallback !== null) && isActive) return { outcome: 'fallback' };
  if (metrics.some(({ milli }) => milli === null) && (isActive || fallback?.replicas !== 0))
    return { outcome: 'failed' };
  if (isActive) return { outcome: 'active' };
  if (idleReplicas === null)
    return current < minReplicas ? { outcome: 'raised', desired: minReplicas } : { outcome: 'active' };
  if (current <= idleReplicas) return { outcome: 'idle' };
  if (config.pausesScaleIn) return { outcome: 'held' };
  return time < sleepsAt ? { outcome: 'cooling' } : { outcome: 'slept', desired: idleReplicas };
}

export function decidePoll(keda: KedaState, { now, createdAt, replicas, minReplicas, metrics }: Observed): Poll {
  const { config, lastActiveAt } = keda;
  const { cooldownSeconds, initialCooldownSeconds, forcesActivation, missingTarget } = config;
  const poll = {
    time: now,
    current: replicas,
    desired: replicas,
    metrics,
    // With only `cpu` and `memory` triggers it always counts as active.
    isActive: forcesActivation || config.metrics.length === 0 || metrics.some(({ isActive }) => isActive),
    isForced: forcesActivation,
    cooldownSeconds,
    sleepsAt: lastActiveAt === null ? createdAt + initialCooldownSeconds : lastActiveAt + cooldownSeconds,
    failureThreshold: config.fallback?.failureThreshold ?? null,
    pausedReplicas: config.pause?.replicas ?? null,
    missingTarget,
  };
  return { ...poll, ...decide(keda, poll, minReplicas) };
}
