import { deepStrictEqual } from 'node:assert';
import { budgetReason, budgetStatus, type BudgetStatus } from '../../../src/engine/api/budget-status';
import type { BudgetSpec } from '../../../src/kube/objects/policies';

interface BudgetCase {
  spec: BudgetSpec;
  replicas: number | null;
  pods: { ready?: number; unready?: number; pending?: number; terminating?: number };
  expect: BudgetStatus & { reason: string };
}

export function check({ spec, replicas, pods, expect }: BudgetCase): void {
  const total = Object.values(pods).reduce((sum, count) => sum + count, 0);
  const status = budgetStatus(spec, { pods: total, readyPods: pods.ready ?? 0, ownerReplicas: replicas });
  deepStrictEqual({ ...status, reason: budgetReason(status) }, expect);
}
