import { indexByLabel, indexBySelector, type Labelled } from '../../kube/label-index';
import { isScalable, namespaceOf, podTemplateOf, type PodDisruptionBudget } from '../../kube/manifests';
import { matchesSelector, type LabelSelector } from '../../kube/selectors';
import { Cache, caching } from '../base/caching';
import { manifestsOfKind } from '../cluster/config';
import { perRevision } from '../cluster/per-revision';
import type { Budget, Budgets, PodShape } from '../cluster/placement';
import type { Workload, World } from '../cluster/world';
import { budgetStatus } from './budget-status';
import { CONTROLLER_LABELS } from './pod-shapes';

// Which pods each PodDisruptionBudget selects, and what it allows.

export type BudgetReport = Budget & ReturnType<typeof budgetStatus> & { spec: PodDisruptionBudget['spec'] };

/** The labels that its pods have or can get before the configuration next changes, but for their controller's. */
function labelSetsOf(workload: Workload): (Labelled & { workload: Workload })[] {
  const { manifest, revisions, traffic } = workload;
  const templates = [podTemplateOf(manifest), ...revisions.map(({ template }) => template)];
  const sets = new Set(templates.map(({ metadata }) => metadata?.labels ?? {}));
  for (const { shape } of traffic.cohorts) sets.add(shape.labels);
  return [...sets].map((labels) => ({ namespace: namespaceOf(manifest), labels, workload }));
}

const withoutControllerLabels = ({ matchLabels = {}, matchExpressions }: LabelSelector): LabelSelector => ({
  matchLabels: Object.fromEntries(Object.entries(matchLabels).filter(([key]) => !CONTROLLER_LABELS.has(key))),
  matchExpressions: matchExpressions?.filter(({ key }) => !CONTROLLER_LABELS.has(key)),
});

/** Gives the workloads whose pods a budget may select. */
const workloadFinder = perRevision('configRevision', (world) => {
  const select = indexByLabel([...world.workloads.values()].flatMap(labelSetsOf));
  const known = new Cache<PodDisruptionBudget, Workload[]>();
  return (budget: PodDisruptionBudget): Workload[] => {
    let workloads = known.get(budget);
    if (workloads) return workloads;
    const { selector } = budget.spec;
    const found = selector ? select(namespaceOf(budget), withoutControllerLabels(selector)) : [];
    known.set(budget, (workloads = [...new Set(found.map(({ workload }) => workload))]));
    return workloads;
  };
});

const budgetFinder = perRevision('configRevision', (world) => {
  const selecting = indexBySelector(
    manifestsOfKind(world, 'PodDisruptionBudget').map((manifest) => ({
      namespace: namespaceOf(manifest),
      selector: manifest.spec.selector,
      manifest,
    })),
  );
  const known = new Cache<PodShape, PodDisruptionBudget[]>();
  return (shape: PodShape): PodDisruptionBudget[] => {
    let budgets = known.get(shape);
    if (!budgets) known.set(shape, (budgets = selecting(shape).map(({ manifest }) => manifest)));
    return budgets;
  };
});

/** In the order they were first applied. */
export const budgetsSelecting = (world: World, shape: PodShape): readonly PodDisruptionBudget[] =>
  budgetFinder(world)(shape);

export function reportOn(world: World, manifest: PodDisruptionBudget): BudgetReport {
  const namespace = namespaceOf(manifest);
  const { spec } = manifest;
  let pods = 0;
  let readyPods = 0;
  let ownerReplicas: number | null = null;
  for (const workload of caching.enabled ? workloadFinder(world)(manifest) : world.workloads.values()) {
    if (namespaceOf(workload.manifest) !== namespace) continue;
    const podsBefore = pods;
    for (const cohort of workload.traffic.cohorts) {
      if (matchesSelector(spec.selector, cohort.shape.labels)) pods += cohort.pods;
    }
    if (pods === podsBefore) continue;
    for (const revision of workload.revisions) {
      const labels = revision.shapes.values().next().value?.labels ?? {};
      if (matchesSelector(spec.selector, labels)) readyPods += revision.readyPods;
    }
    if (isScalable(workload.manifest)) ownerReplicas = (ownerReplicas ?? 0) + workload.replicas;
  }
  const status = budgetStatus(spec, { pods, readyPods, ownerReplicas });
  return { name: manifest.metadata.name, namespace, selector: spec.selector, spec, ...status };
}

/** Each is worked out when it is first asked for, so the result is valid only until a pod changes. */
export function presentBudgets(world: World): Budgets {
  const reports = new Map<PodDisruptionBudget, Budget>();
  const report = (manifest: PodDisruptionBudget): Budget => {
    let budget = reports.get(manifest);
    if (!budget) reports.set(manifest, (budget = reportOn(world, manifest)));
    return budget;
  };
  return {
    isEmpty: manifestsOfKind(world, 'PodDisruptionBudget').length === 0,
    covering: (shape) => budgetsSelecting(world, shape).map(report),
  };
}
