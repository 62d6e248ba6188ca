import { integerField, labelKeyField, quantityField, switchField } from '../schema/fields';
import { ignored, unsimulated } from '../schema/prune';
import { atMostOne, ruled } from '../schema/rules';
import { z } from '../schema/zod';
import { labelSelectorField } from './placement';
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
    ...unsimulated('maxLimitRequestRatio'),
  }),
  (item, report) => {
    if (item.type === 'PersistentVolumeClaim') return;
    for (const bound of ['min', 'max'] as const) {
      checkResourceNames(item[bound] ?? {}, (cause, ...path) => report(cause, bound, ...path));
    }
  },
);

export const quotaSpec = z.strictObject({
  hard: z.record(labelKeyField, quantityField).optional(),
  ...unsimulated('scopes scopeSelector'),
});

export const limitRangeSpec = z.strictObject({ limits: z.array(limitRangeItem) });

export const priorityClassFields = {
  value: integerField,
  globalDefault: switchField.optional(),
  preemptionPolicy: preemptionPolicyField.optional(),
  ...ignored('description'),
};

export type BudgetSpec = z.infer<typeof budgetSpec>;
export type LimitRangeItem = z.infer<typeof limitRangeItem>;
