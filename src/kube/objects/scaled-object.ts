import { parseCron } from '../cron';
import { parseFormula } from '../keda/formula';
import { activationKeyOf, countPartitions, TARGET_KEYS } from '../keda/scalers';
import type { Quantity } from '../quantity';
import {
  blankable,
  countField,
  nameField,
  positiveField,
  positiveQuantityField,
  positiveReplicasField,
  quantityField,
  replicasField,
  shortNameField,
  switchField,
  textField,
  textMatching,
  timeZoneField,
  unquoted,
} from '../schema/fields';
import { expecting } from '../schema/issues';
import { isFields } from '../schema/plain-data';
import { REQUIRED, unknownValue } from '../schema/problem';
import { condensed, IGNORED, ignored } from '../schema/prune';
import { minAboveMax, ruled, type Report } from '../schema/rules';
import { z } from '../schema/zod';
import { behaviorField } from './autoscalers';

export const FALLBACK_BEHAVIORS = [
  'static',
  'currentReplicas',
  'currentReplicasIfHigher',
  'currentReplicasIfLower',
  'scalingModifiers',
] as const;

/** All that is kept of a query, which may name hosts and customers. */
const RATE_QUERY = 'rate(…)';

/** A quantile of rates is a latency, and a rate over a rate is a share. */
function isRateQuery(query: unknown): boolean {
  const rates = typeof query === 'string' ? query.match(/\b(i?rate|as_rate|per_second) ?\(/gi) : null;
  return (
    rates !== null &&
    !/histogram_quantile/.test(String(query)) &&
    (rates.length === 1 || !/\)\s*\//.test(String(query)))
  );
}

function withoutQueryText(metadata: Record<string, unknown>): Record<string, unknown> {
  const { query, ...others } = metadata;
  return isRateQuery(query) ? { ...others, query: RATE_QUERY } : others;
}

const scheduleField = textMatching((text) => parseCron(text) !== null, 'schedule').optional();
const flagField = z.union([z.string(), z.boolean()], expecting('boolean')).optional();

// Each scaler has its own keys. The rest may hold addresses and credentials, and are dropped.
const triggerMetadata = z
  .object({
    // Charts leave a key that is not used blank, or set it to 0.
    ...Object.fromEntries(TARGET_KEYS.map((key) => [key, blankable(quantityField)])),
    ...Object.fromEntries(TARGET_KEYS.map((key) => [activationKeyOf(key), blankable(quantityField)])),
    targetWorkflowQueueLengthFromEnv: blankable(textField),
    depthThresholdFromEnv: blankable(textField),
    containerName: shortNameField.optional(),
    type: textField.optional(),
    mode: blankable(unquoted(textField)),
    start: scheduleField,
    end: scheduleField,
    timezone: timeZoneField.optional(),
    partitionLimitation: blankable(unquoted(textMatching((text) => countPartitions(text) !== null, 'partitions'))),
    allowIdleConsumers: flagField,
    limitToPartitionsWithLag: flagField,
    ensureEvenDistributionOfPartitions: flagField,
    query: z.unknown().optional(),
  })
  .catchall(IGNORED)
  .overwrite(withoutQueryText) as z.ZodType<Partial<Record<string, Quantity>>>;

const scalingModifiers = ruled(
  z.strictObject({
    formula: z.string().optional(),
    target: blankable(positiveQuantityField),
    activationTarget: blankable(quantityField),
    metricType: blankable(z.enum(['Value', 'AverageValue'])),
  }),
  ({ formula, target }, report) => {
    if (formula && target === undefined) report(REQUIRED, 'target');
    if (!formula && target !== undefined) report(REQUIRED, 'formula');
  },
);

/** KEDA refuses a name that is no trigger's. A formula that we cannot evaluate may still be valid, so it is kept. */
function checkFormula(text: string, triggers: ScaledObjectTrigger[], report: Report): void {
  const names = triggers.flatMap(({ type, name }) => (type === 'cpu' || type === 'memory' ? [] : (name ?? [])));
  const { unknown } = parseFormula(text, names);
  if (unknown !== undefined) report(unknownValue(unknown, names), 'advanced', 'scalingModifiers', 'formula');
}

const trigger = ruled(
  z.strictObject({
    type: textField,
    name: textField.optional(),
    metricType: z.enum(['Utilization', 'Value', 'AverageValue']).optional(),
    metadata: triggerMetadata.optional(),
    useCachedMetrics: switchField.optional(),
    ...ignored('authenticationRef'),
  }),
  ({ type, metadata }, report) => {
    const needed = type === 'cron' ? ['start', 'end', 'desiredReplicas'] : [];
    for (const key of needed) if (metadata?.[key] === undefined) report(REQUIRED, 'metadata', key);
  },
);

const fallbackField = z.strictObject({
  failureThreshold: countField,
  replicas: replicasField,
  behavior: z.enum(FALLBACK_BEHAVIORS).optional(),
});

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
        scalingModifiers: scalingModifiers.optional(),
        restoreToOriginalReplicaCount: switchField.optional(),
      })
      .optional(),
    triggers: z.array(trigger).min(1),
    fallback: condensed(fallbackField.optional(), (raw) =>
      isFields(raw) && Object.keys(raw).length === 0 ? undefined : raw,
    ),
  }),
  ({ minReplicaCount = 0, maxReplicaCount = 100, advanced, triggers }, report) => {
    if (advanced?.scalingModifiers?.formula) checkFormula(advanced.scalingModifiers.formula, triggers, report);
    if (minReplicaCount > maxReplicaCount) report(minAboveMax(minReplicaCount, maxReplicaCount), 'maxReplicaCount');
  },
);

export type ScaledObjectTrigger = z.infer<typeof trigger>;
export type ScaledObjectSpec = z.infer<typeof scaledObjectSpec>;
