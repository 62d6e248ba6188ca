import { isScalable, namespaceOf, type PodDisruptionBudget } from '../../kube/manifests';
import { matchesSelector } from '../../kube/selectors';
import { manifestsOfKind } from '../cluster/config';
import type { Budget } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import { budgetStatus } from './budget-status';

export type BudgetReport = Budget & ReturnType<typeof budgetStatus> & { spec: PodDisruptionBudget['spec'] };

export function reportOn(world: World, manifest: PodDisruptionBudget): BudgetReport {
  const namespace = namespaceOf(manifest);
  const { spec } = manifest;
  let pods = 0;
  let readyPods = 0;
  let ownerReplicas: number | null = null;
  for (const workload of world.workloads.values()) {
    if (namespaceOf(workload.manifest) !== namespace) continue;
    const podsBefore = pods;
    for (const cohort of workload.traffic.cohorts.values()) {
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

export function listBudgets(world: World): BudgetReport[] {
  return manifestsOfKind(world, 'PodDisruptionBudget').map((manifest) => reportOn(world, manifest));
}

export type EvictionResult = { evicted: true } | { evicted: false; budget: string };

/** What the Eviction API would answer: the name of the budget that forbids it, if one does. */
export function findForbiddingBudget(world: World, pod: Pod): string | null {
  if (pod.phase === 'Pending' || pod.deletedAt !== null) return null;
  const [budget, second] = manifestsOfKind(world, 'PodDisruptionBudget', pod.shape.namespace).filter(({ spec }) =>
    matchesSelector(spec.selector, pod.shape.labels),
  );
  if (!budget) return null;
  // The API refuses to evict a pod that has more than one budget.
  if (second) return second.metadata.name;
  const { name, disruptionsAllowed, currentHealthy, desiredHealthy } = reportOn(world, budget);
  const costsNothing = !pod.ready && desiredHealthy > 0 && currentHealthy >= desiredHealthy;
  return disruptionsAllowed > 0 || costsNothing ? null : name;
}

/** A voluntary eviction, which a disruption budget can refuse. */
export function evictPod(world: World, pod: Pod, graceCapSeconds?: number): EvictionResult {
  const budget = findForbiddingBudget(world, pod);
  if (budget !== null) return { evicted: false, budget };
  if (pod.deletedAt === null) pod.workload.evictions++;
  deletePod(world, pod, graceCapSeconds);
  return { evicted: true };
}
