import { cronMatches } from '../../kube/cron';
import { DAY, MINUTE } from '../../kube/duration';
import type { Measure, PolledTrigger } from '../../kube/keda/triggers';
import { localDate } from '../../kube/time-zone';
import { Cache } from '../base/caching';
import type { Workload, World } from '../cluster/world';
import { appMetric, metricsAvailable, presentFigures } from '../traffic/metrics';
import type { Figures } from '../traffic/state';

// What one of KEDA's triggers reads from its source.

export interface TriggerReading {
  name: string;
  /** Null if its source does not answer. */
  value: number | null;
  activation: number;
  isActive: boolean;
  /** The lag is larger than `value`, which is all that the partitions can use. */
  capped: { lag: number; partitions: number } | null;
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

/** RabbitMQ's scaler reports its activation value for what it cannot divide, and is active all the same. */
function measured(measure: Measure, { load, served, queued, backlog }: Figures, activation: number): number {
  switch (measure) {
    case 'arrivalRate':
      return load;
    case 'deliveryRate':
      return served;
    case 'arrivalsPerDelivery':
      return load > 0 && served === 0 ? activation : load / served || 0;
    case 'timeToDrain':
      return backlog === 0 ? 0 : served === 0 ? activation : Math.max(0, (load - served + backlog) / served);
    case 'oldestAge':
      return queued / (load || served || 1);
  }
}

function valueOf({ name, measure, activation }: PolledTrigger, workload: Workload, figures: Figures): number {
  const { metrics, metricPerRps } = workload.traffic.behavior;
  if (!measure || metrics.has(name)) return appMetric(workload, name, figures);
  const value = measured(measure, figures, activation);
  const perRps = metricPerRps.get(name);
  if (perRps === undefined) return value;
  if (measure === 'arrivalRate' || measure === 'deliveryRate') return value * perRps;
  return measure === 'arrivalsPerDelivery' ? value * figures.load * perRps : value + figures.served * perRps;
}

/** The whole division is KEDA's: a lag under one more threshold is left as it is. */
function lagWithin({ threshold, even }: NonNullable<PolledTrigger['cap']>, lag: number, partitions: number): number {
  if (!even) return Math.floor(lag / threshold) > partitions ? partitions * threshold : lag;
  let consumers = Math.min(partitions, Math.max(1, Math.ceil(lag / threshold)));
  while (partitions % consumers !== 0) consumers++;
  return consumers * threshold;
}

export function readTrigger(world: World, workload: Workload, trigger: PolledTrigger): TriggerReading {
  const { name, activation, schedule, measure, cap } = trigger;
  if (schedule) {
    const isActive = isInside(schedule, world);
    return { name, value: isActive ? schedule.replicas : 0, activation, isActive, capped: null };
  }
  if (!metricsAvailable(world)) return { name, value: null, activation, isActive: false, capped: null };
  const { traffic } = workload;
  const figures = trigger.isDelayed ? traffic.published : presentFigures(world, traffic);
  const lag = valueOf(trigger, workload, figures);
  const isStalled = figures.served === 0 && figures.load + figures.backlog > 0;
  const isActive =
    lag > activation ||
    (trigger.wakesOnBacklog && figures.backlog > activation) ||
    (isStalled && (measure === 'arrivalsPerDelivery' || measure === 'timeToDrain'));
  const partitions = Math.min(trigger.partitions ?? Infinity, traffic.behavior.partitions ?? Infinity);
  const value = cap && partitions < Infinity ? lagWithin(cap, lag, partitions) : lag;
  return { name, value, activation, isActive, capped: value < lag ? { lag, partitions } : null };
}
