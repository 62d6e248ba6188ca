import { countField, replicasField, switchField } from '../schema/fields';
import { expecting } from '../schema/issues';
import { broken, malformed } from '../schema/problem';
import { ignored, unsimulated } from '../schema/prune';
import { ruled, type Report } from '../schema/rules';
import { z } from '../schema/zod';
import { matchesSelector, type LabelSelector } from '../selectors';
import { labelSelectorField } from './placement';
import { podTemplateField, type PodTemplate } from './pod';
import { claimTemplateField, retentionPolicyField } from './storage';

/** A count, or a percentage such as `25%`. */
export type IntOrPercent = number | string;

const amountOf = (value: IntOrPercent | undefined): number => Number.parseInt(String(value), 10);

export const countOrPercentField = ruled(
  z.union([countField, z.string()], expecting('countOrPercent')),
  (value, report) => {
    if (typeof value === 'number' || /^\d{1,9}%$/.test(value)) return;
    report(malformed(value, 'countOrPercent', /^\d+$/.test(value) ? [value, `${value}%`] : []));
  },
);

/** A count of pods, or a percentage of them that is at most 100. */
export const podShareField = ruled(countOrPercentField, (value, report) => {
  if (typeof value === 'string' && amountOf(value) > 100) report(broken('atMostAll'));
});

export const selectedPods = { selector: labelSelectorField, template: podTemplateField(['Always']) };

export function checkSelector(
  { selector, template }: { selector: LabelSelector; template: PodTemplate },
  report: Report,
): void {
  const terms = Object.keys(selector.matchLabels ?? {}).length + (selector.matchExpressions?.length ?? 0);
  if (terms === 0) report({ code: 'empty', values: {} }, 'selector');
  else if (!matchesSelector(selector, template.metadata?.labels ?? {})) {
    report(broken('selectorMismatch'), 'template', 'metadata', 'labels');
  }
}

export function checkDeadline(
  {
    progressDeadlineSeconds = Infinity,
    minReadySeconds = 0,
  }: { progressDeadlineSeconds?: number; minReadySeconds?: number },
  report: Report,
): void {
  if (progressDeadlineSeconds <= minReadySeconds) report(broken('deadlineWithinMinReady'), 'progressDeadlineSeconds');
}

const strategyField = ruled(
  z
    .strictObject({
      type: z.enum(['RollingUpdate', 'Recreate']),
      rollingUpdate: z.strictObject({ maxSurge: countOrPercentField, maxUnavailable: podShareField }).partial(),
    })
    .partial(),
  ({ type, rollingUpdate }, report) => {
    if (type === 'Recreate' && rollingUpdate) report(broken('rollingUpdateWithRecreate'), 'rollingUpdate');
    else if (amountOf(rollingUpdate?.maxSurge) === 0 && amountOf(rollingUpdate?.maxUnavailable) === 0) {
      report(broken('noSurgeAndNoUnavailable'), 'rollingUpdate', 'maxUnavailable');
    }
  },
);

export const deploymentSpec = ruled(
  z.strictObject({
    replicas: replicasField.optional(),
    ...selectedPods,
    minReadySeconds: countField.optional(),
    strategy: strategyField.optional(),
    paused: switchField.optional(),
    progressDeadlineSeconds: countField.optional(),
    ...ignored('revisionHistoryLimit'),
  }),
  (spec, report) => {
    checkSelector(spec, report);
    checkDeadline(spec, report);
  },
);

const updateType = z.enum(['RollingUpdate', 'OnDelete']);

const statefulSetStrategy = ruled(
  z
    .strictObject({
      type: updateType,
      rollingUpdate: z.strictObject({ partition: countField, ...unsimulated('maxUnavailable', 1) }).partial(),
    })
    .partial(),
  ({ type, rollingUpdate }, report) => {
    if (type === 'OnDelete' && rollingUpdate) report(broken('rollingUpdateWithOnDelete'), 'rollingUpdate');
  },
);

const daemonSetStrategy = ruled(
  z
    .strictObject({
      type: updateType,
      rollingUpdate: z.strictObject({ maxSurge: podShareField, maxUnavailable: podShareField }).partial(),
    })
    .partial(),
  ({ type, rollingUpdate: { maxSurge = 0, maxUnavailable = 1 } = {} }, report) => {
    const [surges, stops] = [amountOf(maxSurge) > 0, amountOf(maxUnavailable) > 0];
    if (type === 'OnDelete' || surges !== stops) return;
    report(broken(surges ? 'surgeAndUnavailable' : 'noSurgeAndNoUnavailable'), 'rollingUpdate', 'maxUnavailable');
  },
);

export const statefulSetSpec = ruled(
  z.strictObject({
    replicas: replicasField.optional(),
    ...selectedPods,
    podManagementPolicy: z.enum(['OrderedReady', 'Parallel']).optional(),
    volumeClaimTemplates: z.array(claimTemplateField).optional(),
    persistentVolumeClaimRetentionPolicy: retentionPolicyField.optional(),
    updateStrategy: statefulSetStrategy.optional(),
    minReadySeconds: countField.optional(),
    ...ignored('serviceName revisionHistoryLimit ordinals'),
  }),
  checkSelector,
);

export const daemonSetSpec = ruled(
  z.strictObject({
    ...selectedPods,
    updateStrategy: daemonSetStrategy.optional(),
    minReadySeconds: countField.optional(),
    ...ignored('revisionHistoryLimit'),
  }),
  checkSelector,
);

export type DeploymentSpec = z.infer<typeof deploymentSpec>;
