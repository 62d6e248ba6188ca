import { deletePod } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import { budgetsSelecting, reportOn } from './budgets';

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
  const { namespace } = pod.shape;
  const [budget, second] = budgetsSelecting(world, pod.shape);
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
