// The updater's own eviction limit, per direct owner. PodDisruptionBudgets also apply when it evicts.

export interface Owner {
  readonly kind: string;
  /** `spec.replicas`, or a DaemonSet's ready pods; null if unknown. A Job goes by its live pods instead. */
  readonly replicas: number | null;
}

export interface EvictionBudget {
  live: number;
  /** Live and not Pending. */
  running: number;
  configured: number;
  minReplicas: number;
  /** How many may be down at once. */
  tolerance: number;
  evicted: number;
}

export function createBudget(
  owner: Owner,
  pods: { live: number; running: number },
  minReplicas: number,
  toleratedShare: number,
): EvictionBudget {
  const { live, running } = pods;
  const configured = owner.kind === 'Job' ? live : (owner.replicas ?? 0);
  return { live, running, configured, minReplicas, tolerance: Math.floor(configured * toleratedShare), evicted: 0 };
}

/** Why the pod may not be evicted now, if there is a reason. */
export function findRestraint(budget: EvictionBudget, pending: boolean): 'too-few-replicas' | 'tolerance' | null {
  const { live, running, configured, minReplicas, tolerance, evicted } = budget;
  if (live < minReplicas) return 'too-few-replicas';
  if (configured === 0) return 'tolerance';
  if (pending || running - evicted > configured - tolerance) return null;
  // If the tolerance rounds down to zero, one pod of a complete set may still be evicted.
  return running === configured && tolerance === 0 && evicted === 0 ? null : 'tolerance';
}
