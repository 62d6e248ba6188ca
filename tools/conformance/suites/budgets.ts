import type { Budget, Budgets } from '../../../src/engine/cluster/placement';
import { indexBySelector } from '../../../src/kube/label-index';

export const budgetsAmong = (list: readonly Budget[]): Budgets => ({
  isEmpty: list.length === 0,
  covering: indexBySelector(list),
});
