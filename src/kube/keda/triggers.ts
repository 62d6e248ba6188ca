import { parseCron, type CronSchedule } from '../cron';
import type { ScaledObjectTrigger } from '../objects/scaled-object';
import { toMilli, toUnits, type Quantity } from '../quantity';
import { findTimeZone, UTC, type TimeZone } from '../time-zone';
import { activationKeyOf, countPartitions, scalerOf } from './scalers';

/** What a trigger measures, where its settings say so: messages that arrive or leave per second, or their wait. */
export type Measure = 'arrivalRate' | 'deliveryRate' | 'arrivalsPerDelivery' | 'oldestAge' | 'timeToDrain';

/** A trigger that KEDA polls, which is any but `cpu` and `memory`. */
export interface PolledTrigger {
  readonly name: string;
  /** Null where the app decides: its backlog or its load. */
  readonly measure: Measure | null;
  /** It is active above this. */
  readonly activation: number;
  /** A rate trigger that waiting messages keep active too. */
  readonly wakesOnBacklog: boolean;
  readonly isDelayed: boolean;
  /** The HPA gets the value of the last poll. */
  readonly isCached: boolean;
  /** It reports no more lag than `threshold` for each partition. `even` rounds the count up to a divisor of them. */
  readonly cap: { threshold: number; even: boolean } | null;
  /** How many partitions it is limited to. */
  readonly partitions: number | null;
  /** A `cron` trigger asks for a fixed count between two times of day. */
  readonly schedule: { start: CronSchedule; end: CronSchedule; zone: TimeZone; replicas: number } | null;
}

export const isResourceTrigger = ({ type }: ScaledObjectTrigger): boolean => type === 'cpu' || type === 'memory';
export const triggerName = ({ name, type }: ScaledObjectTrigger, index: number): string => name ?? `s${index}-${type}`;

type Settings = Pick<ScaledObjectTrigger, 'type' | 'metadata'>;

/** The key that holds its target, or else the one that should. */
export function targetKeyOf({ type, metadata = {} }: Settings): string {
  const { keys } = scalerOf(type);
  const isGiven = (key: string): boolean => metadata[key] !== undefined && String(metadata[key]) !== '0';
  return keys.find(isGiven) ?? keys.find((key) => metadata[key] !== undefined) ?? keys[0] ?? '';
}

export const activationKeyOfTrigger = (trigger: Settings): string =>
  scalerOf(trigger.type).activationKey ?? activationKeyOf(targetKeyOf(trigger));

/** Undefined if the manifest does not give it. */
export function triggerTarget(trigger: Settings): Quantity | undefined {
  const { type, metadata = {} } = trigger;
  const key = targetKeyOf(trigger);
  const given = metadata[key];
  if (given !== undefined) return toMilli(given) > 0 ? given : undefined;
  const hasNoDefault = metadata[`${key}FromEnv`] !== undefined || (type === 'rabbitmq' && metadata.mode !== undefined);
  return hasNoDefault ? undefined : scalerOf(type).defaultTarget;
}

const MODES = new Map<string, Measure>([
  ['rabbitmq MessageRate', 'arrivalRate'],
  ['rabbitmq DeliverGetRate', 'deliveryRate'],
  ['rabbitmq PublishedToDeliveredRatio', 'arrivalsPerDelivery'],
  ['rabbitmq ExpectedQueueConsumptionTime', 'timeToDrain'],
  ['gcp-pubsub OldestUnackedMessageAge', 'oldestAge'],
  ['gcp-pubsub SendMessageOperationCount', 'arrivalRate'],
  ['gcp-pubsub SendRequestCount', 'arrivalRate'],
  ['gcp-pubsub MessageSizes', 'arrivalRate'],
  ['gcp-pubsub SentMessageCount', 'deliveryRate'],
  ['gcp-pubsub AckMessageCount', 'deliveryRate'],
  ['gcp-pubsub PullRequestCount', 'deliveryRate'],
]);

function measureOf(trigger: Settings): Measure | null {
  const { type, metadata = {} } = trigger;
  // A query is kept only if it asks for a rate.
  if (metadata.query !== undefined || targetKeyOf(trigger).endsWith('RateTarget')) return 'arrivalRate';
  return MODES.get(`${type} ${metadata.mode}`) ?? null;
}

/** As Go's `strconv.ParseBool` reads them. */
const isTrue = (value: unknown): boolean => /^(1|t|true)$/i.test(String(value));

function capOf(trigger: ScaledObjectTrigger): PolledTrigger['cap'] {
  const { allowIdleConsumers, limitToPartitionsWithLag, ensureEvenDistributionOfPartitions } = trigger.metadata ?? {};
  const even = isTrue(ensureEvenDistributionOfPartitions);
  const isLifted = isTrue(allowIdleConsumers) && !isTrue(limitToPartitionsWithLag) && !even;
  if (!scalerOf(trigger.type).isPartitioned || isLifted) return null;
  return { threshold: toMilli(triggerTarget(trigger) ?? 1) / 1000, even };
}

export function parseTrigger(trigger: ScaledObjectTrigger, index: number): PolledTrigger {
  const { type, metadata = {} } = trigger;
  const { isDelayed = false, defaultActivation = 0 } = scalerOf(type);
  const [start, end] = [metadata.start, metadata.end].map((text) => parseCron(String(text ?? '')));
  const zone = findTimeZone(String(metadata.timezone ?? '')) ?? UTC;
  const replicas = toUnits(metadata.desiredReplicas ?? 0);
  return {
    name: triggerName(trigger, index),
    measure: measureOf(trigger),
    activation: toMilli(metadata[activationKeyOfTrigger(trigger)] ?? defaultActivation) / 1000,
    wakesOnBacklog: type === 'rabbitmq' && metadata.mode === 'MessageRate',
    isDelayed,
    isCached: trigger.useCachedMetrics === true,
    cap: capOf(trigger),
    partitions: countPartitions(String(metadata.partitionLimitation ?? '')),
    schedule: type === 'cron' && start && end ? { start, end, zone, replicas } : null,
  };
}
