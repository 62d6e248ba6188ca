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

export interface EvictionRefusal {
  budget: string;
  namespace: string;
  /** `unready`: the pod is not Ready, and only the budget's `unhealthyPodEvictionPolicy` protects it. */
  cause: 'spent' | 'unready' | 'overlap';
}

export type EvictionResult = { evicted: true } | { evicted: false; refusal: EvictionRefusal };

/** What the Eviction API would answer. Null if it would evict the pod. */
export function evictionRefusal(world: World, pod: Pod): EvictionRefusal | null {
  if (pod.phase === 'Pending' || pod.deletedAt !== null) return null;
  const { namespace, labels } = pod.shape;
  const [budget, second] = manifestsOfKind(world, 'PodDisruptionBudget', namespace).filter(({ spec }) =>
    matchesSelector(spec.selector, labels),
  );
  if (!budget) return null;
  // The API refuses to evict a pod that has more than one budget.
  if (second) return { budget: second.metadata.name, namespace, cause: 'overlap' };
  if (!pod.ready && budget.spec.unhealthyPodEvictionPolicy === 'AlwaysAllow') return null;
  const { name, disruptionsAllowed, currentHealthy, desiredHealthy } = reportOn(world, budget);
  const costsNothing = !pod.ready && desiredHealthy > 0 && currentHealthy >= desiredHealthy;
  if (disruptionsAllowed > 0 || costsNothing) return null;
  return { budget: name, namespace, cause: pod.ready ? 'spent' : 'unready' };
}

export const findForbiddingBudget = (world: World, pod: Pod): string | null =>
  evictionRefusal(world, pod)?.budget ?? null;

/** A voluntary eviction, which a disruption budget can refuse. */
export function evictPod(world: World, pod: Pod, graceCapSeconds?: number): EvictionResult {
  const refusal = evictionRefusal(world, pod);
  if (refusal) return { evicted: false, refusal };
  if (pod.deletedAt === null) pod.workload.evictions++;
  pod.endedBy ??= 'evicted';
  deletePod(world, pod, graceCapSeconds);
  return { evicted: true };
}
