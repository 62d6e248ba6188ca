import { resolveCount } from '../../kube/manifests';
import type { BudgetSpec } from '../../kube/objects/policies';

export interface BudgetCounts {
  /** Terminating ones included. */
  pods: number;
  /** Ready and not terminating. */
  readyPods: number;
  /** Null for pods that have no owner. */
  ownerReplicas: number | null;
}

export interface BudgetStatus {
  expectedPods: number;
  currentHealthy: number;
  desiredHealthy: number;
  disruptionsAllowed: number;
}

function wantedPods(spec: BudgetSpec, counts: BudgetCounts): Pick<BudgetStatus, 'expectedPods' | 'desiredHealthy'> {
  const { minAvailable, maxUnavailable } = spec;
  const expectedPods = counts.pods === 0 ? 0 : (counts.ownerReplicas ?? 0);
  // Both percentages round up: `minAvailable: 75%` of 3 keeps all 3, and `maxUnavailable: 1%` of 1 lets it go.
  if (maxUnavailable !== undefined) {
    const unavailable = resolveCount(maxUnavailable, expectedPods, Math.ceil);
    return { expectedPods, desiredHealthy: Math.max(0, expectedPods - unavailable) };
  }
  if (minAvailable === undefined) return { expectedPods: 0, desiredHealthy: 0 };
  if (typeof minAvailable === 'number') return { expectedPods: counts.pods, desiredHealthy: minAvailable };
  return { expectedPods, desiredHealthy: resolveCount(minAvailable, expectedPods, Math.ceil) };
}

/** What the disruption controller writes to a PodDisruptionBudget, given the pods that it selects. */
export function budgetStatus(spec: BudgetSpec, counts: BudgetCounts): BudgetStatus {
  const { expectedPods, desiredHealthy } = wantedPods(spec, counts);
  const disruptionsAllowed = expectedPods === 0 ? 0 : Math.max(0, counts.readyPods - desiredHealthy);
  return { expectedPods, currentHealthy: counts.readyPods, desiredHealthy, disruptionsAllowed };
}

/** The reason of the budget's DisruptionAllowed condition. */
export const budgetReason = ({ disruptionsAllowed }: BudgetStatus): string =>
  disruptionsAllowed > 0 ? 'SufficientPods' : 'InsufficientPods';
