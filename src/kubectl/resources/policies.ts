import { budgetReason, type BudgetStatus } from '../../engine/api/budget-status';
import { reportOn } from '../../engine/api/budgets';
import { toTimestamp } from '../../engine/base/clock';
import { manifestsOfKind } from '../../engine/cluster/config';
import type { World } from '../../engine/cluster/world';
import type { PodDisruptionBudget, PriorityClass } from '../../kube/manifests';
import { formatLabelQuery } from '../label-query';
import { field, indent, pairs, section } from '../printers';
import { AGE, defineResource, identifyManifest, namesOfKind } from './resource';
import { withoutEmpty } from './stored';

function statusFields(world: World, status: BudgetStatus, createdAt: number): object {
  const { currentHealthy, desiredHealthy, disruptionsAllowed, expectedPods } = status;
  const allowed = {
    type: 'DisruptionAllowed',
    status: disruptionsAllowed > 0 ? 'True' : 'False',
    reason: budgetReason(status),
    message: '',
    // The field is required, but the time of the last change is not stored.
    lastTransitionTime: toTimestamp(world, createdAt),
  };
  return { conditions: [allowed], currentHealthy, desiredHealthy, disruptionsAllowed, expectedPods };
}

function describeBudget({ spec }: PodDisruptionBudget, status: BudgetStatus): string[] {
  return [
    ...(spec.minAvailable === undefined ? [] : field('Min available', spec.minAvailable)),
    ...(spec.maxUnavailable === undefined ? [] : field('Max unavailable', spec.maxUnavailable)),
    ...field('Selector', spec.selector ? formatLabelQuery(spec.selector) : '<unset>'),
    ...section(
      'Status',
      indent([
        ...field('Allowed disruptions', status.disruptionsAllowed),
        ...field('Current', status.currentHealthy),
        ...field('Desired', status.desiredHealthy),
        ...field('Total', status.expectedPods),
      ]),
    ),
  ];
}

export const budgets = defineResource<PodDisruptionBudget>({
  ...namesOfKind('PodDisruptionBudget'),
  sources: (world) => manifestsOfKind(world, 'PodDisruptionBudget'),
  identify: identifyManifest,
  body: (budget, world) => ({
    spec: budget.spec,
    status: statusFields(world, reportOn(world, budget), identifyManifest(budget, world).createdAt),
  }),
  columns: [
    ['MIN AVAILABLE', ({ spec }) => spec.minAvailable ?? 'N/A'],
    ['MAX UNAVAILABLE', ({ spec }) => spec.maxUnavailable ?? 'N/A'],
    ['ALLOWED DISRUPTIONS', (budget, world) => reportOn(world, budget).disruptionsAllowed],
    AGE,
  ],
  details: (budget, world) => describeBudget(budget, reportOn(world, budget)),
});

const preemptionOf = ({ preemptionPolicy }: PriorityClass): string => preemptionPolicy ?? 'PreemptLowerPriority';

export const priorityClasses = defineResource<PriorityClass>({
  ...namesOfKind('PriorityClass'),
  sources: (world) => manifestsOfKind(world, 'PriorityClass'),
  identify: identifyManifest,
  body: ({ value, globalDefault, preemptionPolicy }) => ({
    value,
    ...withoutEmpty({ globalDefault, preemptionPolicy }),
  }),
  columns: [
    ['VALUE', ({ value }) => value],
    ['GLOBAL-DEFAULT', ({ globalDefault = false }) => String(globalDefault)],
    AGE,
    ['PREEMPTIONPOLICY', preemptionOf],
  ],
  details: (priorityClass) => [
    ...field('Value', priorityClass.value),
    ...field('GlobalDefault', String(priorityClass.globalDefault ?? false)),
    ...field('PreemptionPolicy', preemptionOf(priorityClass)),
    ...field('Annotations', pairs(priorityClass.metadata.annotations, ': ')),
  ],
});
