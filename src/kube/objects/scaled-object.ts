import { parseCron } from '../cron';
import type { Quantity } from '../quantity';
import {
  countField,
  nameField,
  positiveField,
  positiveQuantityField,
  positiveReplicasField,
  quantityField,
  replicasField,
  shortNameField,
  textField,
  textMatching,
  timeZoneField,
} from '../schema/fields';
import { REQUIRED } from '../schema/problem';
import { IGNORED, ignored, unsimulated } from '../schema/prune';
import { minAboveMax, ruled } from '../schema/rules';
import { z } from '../schema/zod';
import { behaviorField } from './autoscalers';

/** The keys under which KEDA's scalers take their target, in the order they are looked for. */
export const TRIGGER_TARGET_KEYS = [
  'value',
  'threshold',
  'targetValue',
  'queueLength',
  'lagThreshold',
  'listLength',
  'messageCount',
  'subscriptionSize',
  'targetQueryValue',
  'queryValue',
  'targetMetricValue',
  'unprocessedEventThreshold',
  'pendingEntriesCount',
  'desiredReplicas',
] as const;

/** Where a scaler takes the value above which it is active: `activationQueueLength` for `queueLength`. */
export const activationKeyOf = (key: string): string => `activation${key.charAt(0).toUpperCase()}${key.slice(1)}`;

const scheduleField = textMatching((text) => parseCron(text) !== null, 'schedule').optional();

// Each scaler has its own keys. The rest may hold addresses and credentials, and are dropped.
const triggerMetadata = z
  .object({
    ...Object.fromEntries(TRIGGER_TARGET_KEYS.map((key) => [key, positiveQuantityField.optional()])),
    ...Object.fromEntries(TRIGGER_TARGET_KEYS.map((key) => [activationKeyOf(key), quantityField.optional()])),
    containerName: shortNameField.optional(),
    type: textField.optional(),
    start: scheduleField,
    end: scheduleField,
    timezone: timeZoneField.optional(),
  })
  .catchall(IGNORED) as z.ZodType<Partial<Record<string, Quantity>>>;

const trigger = ruled(
  z.strictObject({
    type: textField,
    name: textField.optional(),
    metricType: z.enum(['Utilization', 'Value', 'AverageValue']).optional(),
    metadata: triggerMetadata.optional(),
    ...ignored('authenticationRef useCachedMetrics'),
  }),
  ({ type, metadata }, report) => {
    const needed = type === 'cron' ? ['start', 'end', 'desiredReplicas'] : [];
    for (const key of needed) if (metadata?.[key] === undefined) report(REQUIRED, 'metadata', key);
  },
);

export const scaledObjectSpec = ruled(
  z.strictObject({
    scaleTargetRef: z.strictObject({
      apiVersion: z.string().optional(),
      kind: textField.optional(),
      name: nameField,
      ...ignored('envSourceContainerName'),
    }),
    minReplicaCount: replicasField.optional(),
    maxReplicaCount: positiveReplicasField.optional(),
    idleReplicaCount: z.literal(0).optional(),
    pollingInterval: positiveField.optional(),
    cooldownPeriod: countField.optional(),
    initialCooldownPeriod: countField.optional(),
    advanced: z
      .strictObject({
        horizontalPodAutoscalerConfig: z
          .strictObject({ name: nameField, behavior: behaviorField })
          .partial()
          .optional(),
        ...unsimulated('scalingModifiers restoreToOriginalReplicaCount', false),
      })
      .optional(),
    triggers: z.array(trigger).min(1),
    ...unsimulated('fallback'),
  }),
  ({ minReplicaCount = 0, maxReplicaCount = 100 }, report) => {
    if (minReplicaCount > maxReplicaCount) report(minAboveMax(minReplicaCount, maxReplicaCount), 'maxReplicaCount');
  },
);

export type ScaledObjectTrigger = z.infer<typeof trigger>;
export type ScaledObjectSpec = z.infer<typeof scaledObjectSpec>;
