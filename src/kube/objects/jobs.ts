import { parseCron } from '../cron';
import {
  countField,
  integerField,
  longSecondsField,
  replicasField,
  shortNameField,
  switchField,
  textField,
  textMatching,
  timeZoneField,
  unquoted,
} from '../schema/fields';
import { broken, unknownValue } from '../schema/problem';
import { ignored, unsimulated } from '../schema/prune';
import { exactlyOne, ruled } from '../schema/rules';
import { z } from '../schema/zod';
import { podTemplateField } from './pod';

export const DEFAULT_BACKOFF_LIMIT = 6;
export const DEFAULT_JOBS_KEPT = { successful: 3, failed: 1 };
export const IGNORE_DISRUPTIONS = { action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget' }] };

const exitCodesField = ruled(
  z.strictObject({
    containerName: shortNameField.optional(),
    operator: z.enum(['In', 'NotIn']),
    values: z.array(integerField).min(1),
  }),
  ({ operator, values }, report) => {
    if (operator === 'In' && values.includes(0)) report(broken('exitCodeZero'), 'values', values.indexOf(0));
  },
);

const failureRuleField = ruled(
  z.strictObject({
    action: z.enum(['FailJob', 'FailIndex', 'Ignore', 'Count']),
    onExitCodes: exitCodesField.optional(),
    onPodConditions: z.array(z.strictObject({ type: textField, status: unquoted(textField).optional() })).optional(),
  }),
  ({ onExitCodes, onPodConditions }, report) => {
    // kubectl prints an empty list beside onExitCodes.
    const given = { onExitCodes, onPodConditions: onPodConditions?.length ? onPodConditions : undefined };
    exactlyOne(given, ['onExitCodes', 'onPodConditions'], report);
  },
);

export const jobSpec = ruled(
  z.strictObject({
    template: podTemplateField(['OnFailure', 'Never']),
    parallelism: replicasField.optional(),
    completions: countField.optional(),
    backoffLimit: countField.optional(),
    activeDeadlineSeconds: longSecondsField.optional(),
    podFailurePolicy: z.strictObject({ rules: z.array(failureRuleField).optional() }).optional(),
    podReplacementPolicy: z.enum(['TerminatingOrFailed', 'Failed']).optional(),
    suspend: switchField.optional(),
    ...unsimulated('successPolicy backoffLimitPerIndex maxFailedIndexes managedBy'),
    ...ignored('selector manualSelector ttlSecondsAfterFinished completionMode'),
  }),
  ({ podFailurePolicy, podReplacementPolicy, template: { spec } }, report) => {
    if (!podFailurePolicy) return;
    if (spec.restartPolicy !== 'Never') report(broken('failurePolicyNeedsNever'), 'template', 'spec', 'restartPolicy');
    if (podReplacementPolicy === 'TerminatingOrFailed') report(broken('failurePolicyWaits'), 'podReplacementPolicy');
    const names = [...spec.containers, ...(spec.initContainers ?? [])].map(({ name }) => name);
    for (const [index, { onExitCodes }] of (podFailurePolicy.rules ?? []).entries()) {
      const name = onExitCodes?.containerName;
      if (name !== undefined && !names.includes(name))
        report(unknownValue(name, names), 'podFailurePolicy', 'rules', index, 'onExitCodes', 'containerName');
    }
  },
);

export const cronJobSpec = z.strictObject({
  schedule: textMatching((text) => parseCron(text) !== null, 'schedule'),
  concurrencyPolicy: z.enum(['Allow', 'Forbid', 'Replace']).optional(),
  suspend: switchField.optional(),
  jobTemplate: z.strictObject({ spec: jobSpec, ...ignored('metadata') }),
  timeZone: timeZoneField.optional(),
  startingDeadlineSeconds: longSecondsField.optional(),
  successfulJobsHistoryLimit: countField.optional(),
  failedJobsHistoryLimit: countField.optional(),
});

export type CronJobSpec = z.infer<typeof cronJobSpec>;
export type JobSpec = z.infer<typeof jobSpec>;
