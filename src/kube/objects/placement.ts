import { blankable, labelKeyField, labelValueField, positiveField, shortNameField } from '../schema/fields';
import { fieldsAt, fieldsListed } from '../schema/plain-data';
import { broken } from '../schema/problem';
import { condensed } from '../schema/prune';
import { noDuplicates, ruled, type Report } from '../schema/rules';
import { z } from '../schema/zod';
import type { LabelRequirement, LabelSelector } from '../selectors';
import { TAINT_EFFECTS, type Toleration } from '../taints';
import { LABEL } from '../well-known';
import { strictLabelsField } from './metadata';

export const SET_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;

export function checkValues({ operator, values = [] }: Omit<LabelRequirement, 'key'>, report: Report): void {
  if (operator === 'In' || operator === 'NotIn') {
    if (values.length === 0) report(broken('valuesNeeded'), 'values');
  } else if (operator === 'Gt' || operator === 'Lt') {
    if (values.length !== 1) report(broken('oneIntegerNeeded'), 'values');
  } else if (values.length > 0) report(broken('valuesForbidden'), 'values');
}

function requirements(
  operators: readonly LabelRequirement['operator'][],
  value: z.ZodString,
): z.ZodType<LabelRequirement[]> {
  const fields = { key: labelKeyField, operator: z.enum(operators), values: z.array(value).optional() };
  return z.array(ruled(z.strictObject(fields), checkValues));
}

export const labelSelectorField: z.ZodType<LabelSelector> = z
  .strictObject({ matchLabels: strictLabelsField, matchExpressions: requirements(SET_OPERATORS, labelValueField) })
  .partial();

const nodeSelectorTerm = z
  .strictObject({
    matchExpressions: requirements([...SET_OPERATORS, 'Gt', 'Lt'], z.string()),
    matchFields: requirements(['In', 'NotIn'], z.string()),
  })
  .partial();

export const nodeSelectorField = z.strictObject({ nodeSelectorTerms: z.array(nodeSelectorTerm).min(1) });

const weight = z.int().min(1).max(100);

const nodeAffinity = z
  .strictObject({
    requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorField,
    preferredDuringSchedulingIgnoredDuringExecution: z.array(z.strictObject({ weight, preference: nodeSelectorTerm })),
  })
  .partial();

/** Namespaces have no label here but their name, so a selector of any other is not kept. */
function keepIfByName(selector: unknown, nameAsUnsimulated: () => void): unknown {
  const keys = [
    ...Object.keys(fieldsAt(selector, 'matchLabels')),
    ...fieldsListed(fieldsAt(selector).matchExpressions).map(({ key }) => key),
  ];
  if (keys.every((key) => key === LABEL.namespaceName)) return selector;
  nameAsUnsimulated();
  return undefined;
}

const podAffinityTerm = z.strictObject({
  topologyKey: labelKeyField,
  labelSelector: labelSelectorField.optional(),
  namespaces: z.array(shortNameField).optional(),
  namespaceSelector: condensed(labelSelectorField.optional(), keepIfByName),
  matchLabelKeys: z.array(labelKeyField).optional(),
  mismatchLabelKeys: z.array(labelKeyField).optional(),
});

const podAffinity = z
  .strictObject({
    requiredDuringSchedulingIgnoredDuringExecution: z.array(podAffinityTerm),
    preferredDuringSchedulingIgnoredDuringExecution: z.array(z.strictObject({ weight, podAffinityTerm })),
  })
  .partial();

export const affinityField = z.strictObject({ nodeAffinity, podAffinity, podAntiAffinity: podAffinity }).partial();

export const tolerationField: z.ZodType<Toleration> = ruled(
  z.strictObject({
    key: blankable(labelKeyField),
    operator: blankable(z.enum(['Equal', 'Exists'])),
    value: labelValueField.optional(),
    effect: blankable(z.enum(TAINT_EFFECTS)),
    tolerationSeconds: z.int().optional(),
  }),
  ({ key, operator, value, effect, tolerationSeconds }, report) => {
    if (!key && operator !== 'Exists') report(broken('existsNeeded'), 'operator');
    if (operator === 'Exists' && value) report(broken('existsWithValue'), 'operator');
    if (tolerationSeconds !== undefined && effect !== 'NoExecute') report(broken('secondsWithoutNoExecute'), 'effect');
  },
);

const inclusionPolicy = z.enum(['Honor', 'Ignore']).optional();

const spreadConstraint = ruled(
  z.strictObject({
    maxSkew: positiveField,
    topologyKey: z.string().min(1),
    whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
    labelSelector: labelSelectorField.optional(),
    matchLabelKeys: z.array(labelKeyField).optional(),
    minDomains: positiveField.optional(),
    nodeAffinityPolicy: inclusionPolicy,
    nodeTaintsPolicy: inclusionPolicy,
  }),
  ({ minDomains, whenUnsatisfiable }, report) => {
    if (minDomains && whenUnsatisfiable === 'ScheduleAnyway') report(broken('minDomainsWhenSoft'), 'minDomains');
  },
);

export const spreadField = ruled(z.array(spreadConstraint), (list, report) => {
  const identities = list.map(({ topologyKey, whenUnsatisfiable }) => `${topologyKey}, ${whenUnsatisfiable}`);
  noDuplicates(identities, report, (index) => [index, 'topologyKey']);
});

export type NodeSelectorTerm = z.infer<typeof nodeSelectorTerm>;
export type PodAffinityTerm = z.infer<typeof podAffinityTerm>;
export type PodAffinity = z.infer<typeof podAffinity>;
export type TopologySpreadConstraint = z.infer<typeof spreadConstraint>;
