import { manifestsOfKind } from '../../engine/cluster/config';
import { budgetReason, type BudgetStatus } from '../../engine/workloads/budget-status';
import { reportOn } from '../../engine/workloads/eviction';
import { API_VERSIONS, type ManifestOfKind, type PodDisruptionBudget, type PriorityClass } from '../../kube/manifests';
import { formatSelector } from '../../kube/selectors';
import { field, section } from '../layout';
import { AGE, defineResource, identifyManifest, type Resource } from './resource';

function statusFields(status: BudgetStatus): object {
  const { currentHealthy, desiredHealthy, disruptionsAllowed, expectedPods } = status;
  const allowed = {
    type: 'DisruptionAllowed',
    status: disruptionsAllowed > 0 ? 'True' : 'False',
    reason: budgetReason(status),
  };
  return { conditions: [allowed], currentHealthy, desiredHealthy, disruptionsAllowed, expectedPods };
}

function describeBudget({ spec }: PodDisruptionBudget, status: BudgetStatus): string[] {
  return [
    ...(spec.minAvailable === undefined ? [] : field('Min available', spec.minAvailable)),
    ...(spec.maxUnavailable === undefined ? [] : field('Max unavailable', spec.maxUnavailable)),
    ...field('Selector', spec.selector ? formatSelector(spec.selector) : '<unset>'),
    ...section('Status', [
      ...field('Allowed disruptions', status.disruptionsAllowed),
      ...field('Current', status.currentHealthy),
      ...field('Desired', status.desiredHealthy),
      ...field('Total', status.expectedPods),
    ]),
  ];
}

export const budgets = defineResource<PodDisruptionBudget>({
  kind: 'PodDisruptionBudget',
  apiVersion: API_VERSIONS.PodDisruptionBudget,
  plural: 'poddisruptionbudgets',
  short: 'pdb',
  namespaced: true,
  sources: (world) => manifestsOfKind(world, 'PodDisruptionBudget'),
  identify: identifyManifest,
  body: (budget, world) => ({ spec: budget.spec, status: statusFields(reportOn(world, budget)) }),
  columns: [
    ['MIN AVAILABLE', ({ spec }) => spec.minAvailable ?? 'N/A'],
    ['MAX UNAVAILABLE', ({ spec }) => spec.maxUnavailable ?? 'N/A'],
    ['ALLOWED DISRUPTIONS', (budget, world) => reportOn(world, budget).disruptionsAllowed],
    AGE,
  ],
  details: (budget, world) => describeBudget(budget, reportOn(world, budget)),
});

export const priorityClasses = defineResource<PriorityClass>({
  kind: 'PriorityClass',
  apiVersion: API_VERSIONS.PriorityClass,
  plural: 'priorityclasses',
  short: 'pc',
  namespaced: false,
  sources: (world) => manifestsOfKind(world, 'PriorityClass'),
  identify: identifyManifest,
  body: ({ value, globalDefault, preemptionPolicy }) => ({ value, globalDefault, preemptionPolicy }),
  columns: [
    ['VALUE', ({ value }) => value],
    ['GLOBAL-DEFAULT', ({ globalDefault = false }) => String(globalDefault)],
    AGE,
    ['PREEMPTIONPOLICY', ({ preemptionPolicy }) => preemptionPolicy ?? 'PreemptLowerPriority'],
  ],
});

/** A kind that is shown just as it was applied. */
function storedResource(kind: 'LimitRange' | 'ResourceQuota' | 'ScaledObject', short: string): Resource {
  return defineResource<ManifestOfKind<typeof kind>>({
    kind,
    apiVersion: API_VERSIONS[kind],
    plural: `${kind.toLowerCase()}s`,
    short,
    namespaced: true,
    sources: (world) => manifestsOfKind(world, kind),
    identify: identifyManifest,
    body: ({ spec }) => ({ spec }),
    columns: [AGE],
  });
}

export const storedResources = [
  storedResource('LimitRange', 'limits'),
  storedResource('ResourceQuota', 'quota'),
  storedResource('ScaledObject', 'so'),
];
