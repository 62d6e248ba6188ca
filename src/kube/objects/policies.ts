import { integerField, labelKeyField, quantityField, switchField } from '../schema/fields';
import { ignored } from '../schema/prune';
import { atMostOne, ruled } from '../schema/rules';
import { z } from '../schema/zod';
import { checkValues, labelSelectorField, SET_OPERATORS } from './placement';
import { checkResourceNames, preemptionPolicyField, quantitiesField, resourceListField } from './pod';
import { podShareField } from './workloads';

export const budgetSpec = ruled(
  z
    .strictObject({
      selector: labelSelectorField,
      minAvailable: podShareField,
      maxUnavailable: podShareField,
      unhealthyPodEvictionPolicy: z.enum(['IfHealthyBudget', 'AlwaysAllow']),
    })
    .partial(),
  (spec, report) => atMostOne(spec, ['minAvailable', 'maxUnavailable'], report),
);

const limitRangeItem = ruled(
  z.strictObject({
    type: z.enum(['Container', 'Pod', 'PersistentVolumeClaim']),
    min: quantitiesField.optional(),
    max: quantitiesField.optional(),
    default: resourceListField.optional(),
    defaultRequest: resourceListField.optional(),
    maxLimitRequestRatio: resourceListField.optional(),
  }),
  (item, report) => {
    if (item.type === 'PersistentVolumeClaim') return;
    for (const bound of ['min', 'max'] as const) {
      checkResourceNames(item[bound] ?? {}, (cause, ...path) => report(cause, bound, ...path));
    }
  },
);

const quotaScope = z.enum([
  'Terminating',
  'NotTerminating',
  'BestEffort',
  'NotBestEffort',
  'PriorityClass',
  'CrossNamespacePodAffinity',
  'VolumeAttributesClass',
]);

const scopeRequirement = ruled(
  z.strictObject({ scopeName: quotaScope, operator: z.enum(SET_OPERATORS), values: z.array(z.string()).optional() }),
  checkValues,
);

export const quotaSpec = z.strictObject({
  hard: z.record(labelKeyField, quantityField).optional(),
  scopes: z.array(quotaScope).optional(),
  scopeSelector: z.strictObject({ matchExpressions: z.array(scopeRequirement).optional() }).optional(),
});

export const limitRangeSpec = z.strictObject({ limits: z.array(limitRangeItem) });

export const priorityClassFields = {
  value: integerField,
  globalDefault: switchField.optional(),
  preemptionPolicy: preemptionPolicyField.optional(),
  ...ignored('description'),
};

export type BudgetSpec = z.infer<typeof budgetSpec>;
export type QuotaSpec = z.infer<typeof quotaSpec>;
export type QuotaScope = z.infer<typeof quotaScope>;
export type LimitRangeItem = z.infer<typeof limitRangeItem>;
