import { Cache } from '../base/caching';
import { cronMatches } from '../../kube/cron';
import { DAY, MINUTE } from '../../kube/duration';
import { localDate } from '../../kube/time-zone';
import type { Workload, World } from '../cluster/world';
import { appMetric } from '../traffic/metrics';
import type { KedaConfig, PolledTrigger } from '../../kube/keda-config';

export interface TriggerReading {
  name: string;
  value: number;
  activation: number;
}

/** One look by KEDA's operator at its triggers. */
export interface Poll {
  time: number;
  outcome: 'active' | 'woke' | 'cooling' | 'slept' | 'idle';
  current: number;
  desired: number;
  triggers: TriggerReading[];
  cooldownSeconds: number;
  /** When it goes idle unless a trigger becomes active. */
  sleepsAt: number;
}

export interface KedaState {
  config: KedaConfig;
  dueAt: number;
  lastActiveAt: number | null;
  last: Poll | null;
}

const SCHEDULE_LOOKBACK_SECONDS = 32 * DAY;

type Schedule = NonNullable<PolledTrigger['schedule']>;

const lastLooks = new Cache<Schedule, { minute: number; inside: boolean }>();

/** Whether the latest boundary was a start. The search back ends early at a minute already looked at. */
function isInside(schedule: Schedule, { start, time }: World): boolean {
  const present = Math.floor((start.unixSeconds + time) / MINUTE) * MINUTE;
  const earliest = start.unixSeconds - SCHEDULE_LOOKBACK_SECONDS;
  const known = lastLooks.get(schedule);
  let inside: boolean | null = null;
  for (let minute = present; inside === null; minute -= MINUTE) {
    const date = localDate(schedule.zone, minute);
    if (minute === known?.minute) inside = known.inside;
    else if (minute < earliest || cronMatches(schedule.end, date)) inside = false;
    else if (cronMatches(schedule.start, date)) inside = true;
  }
  lastLooks.set(schedule, { minute: present, inside });
  return inside;
}

export function triggerValue({ metricName, schedule }: PolledTrigger, workload: Workload, world: World): number {
  if (!schedule) return appMetric(workload, metricName);
  return isInside(schedule, world) ? schedule.replicas : 0;
}

export const anyActive = (triggers: readonly TriggerReading[]): boolean =>
  triggers.some(({ value, activation }) => value > activation);

export function decidePoll(
  { config, lastActiveAt }: KedaState,
  observed: { now: number; createdAt: number; replicas: number; minReplicas: number; triggers: TriggerReading[] },
): Poll {
  const { now: time, createdAt, replicas: current, minReplicas, triggers } = observed;
  const { idleReplicas, cooldownSeconds, initialCooldownSeconds } = config;
  const sleepsAt = lastActiveAt === null ? createdAt + initialCooldownSeconds : lastActiveAt + cooldownSeconds;
  const poll = { time, current, desired: current, triggers, cooldownSeconds, sleepsAt };
  if (idleReplicas === null || anyActive(triggers)) {
    return current < minReplicas ? { ...poll, outcome: 'woke', desired: minReplicas } : { ...poll, outcome: 'active' };
  }
  if (current <= idleReplicas) return { ...poll, outcome: 'idle' };
  return time < sleepsAt ? { ...poll, outcome: 'cooling' } : { ...poll, outcome: 'slept', desired: idleReplicas };
}
