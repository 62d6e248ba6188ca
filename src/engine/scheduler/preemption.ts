import { addTo } from '../base/counts';
import type { Budget, Budgets, PlaceablePod, PodShape } from '../cluster/placement';
import { isFinal, schedulerReasons, type Misfit } from './misfit';
import { checkEligibility } from './node-filters';
import type { SchedulingContext } from './ranking';
import { SAMPLE_SIZE } from './sample';
import type { SnapshotNode } from './snapshot';
import { isEmptySelector } from './spread-rule';

export interface Preemption {
  node: SnapshotNode;
  /** The most important first. */
  victims: PlaceablePod[];
  /** How many of the victims violate a disruption budget. */
  budgetBreaks: number;
}

export const NOT_HELPFUL = 'Preemption is not helpful for scheduling';
export const NO_VICTIMS = 'No preemption victims found for incoming pod';

/** A pod that has not started counts as the youngest. */
const startOf = (pod: PlaceablePod): number => pod.startedAt ?? Number.MAX_SAFE_INTEGER;
const byImportance = (a: PlaceablePod, b: PlaceablePod): number =>
  b.shape.priority - a.shape.priority || startOf(a) - startOf(b);

/** To the scheduler, a budget with an empty selector covers nothing, and nothing covers a pod without labels. */
function findBudgetBreakers(pods: readonly PlaceablePod[], budgets: Budgets): Set<PlaceablePod> {
  const breakers = new Set<PlaceablePod>();
  const spent = new Map<Budget, number>();
  for (const pod of budgets.isEmpty ? [] : pods) {
    if (Object.keys(pod.shape.labels).length === 0) continue;
    for (const budget of budgets.covering(pod.shape)) {
      if (isEmptySelector(budget.selector)) continue;
      if ((spent.get(budget) ?? 0) >= budget.disruptionsAllowed) breakers.add(pod);
      addTo(spent, budget, 1);
    }
  }
  return breakers;
}

/** Runs `trial` with every pod of lower priority off the node. Null if there is none. */
function withoutLowerPods<T>(
  { snapshot }: SchedulingContext,
  shape: PodShape,
  node: SnapshotNode,
  trial: (lower: PlaceablePod[]) => T,
): T | null {
  const lower = node.pods.filter((pod) => pod.shape.priority < shape.priority);
  if (lower.length === 0) return null;
  snapshot.fork();
  snapshot.removeAll(lower, node);
  const result = trial(lower.sort(byImportance));
  snapshot.revert();
  return result;
}

function tryNode(context: SchedulingContext, shape: PodShape, node: SnapshotNode, budgets: Budgets): Preemption | null {
  const { snapshot, nominations } = context;
  if (checkEligibility(shape, node)) return null;
  const misfit = nominations.check(shape, node);
  if (!misfit || isFinal(misfit)) return null;
  return withoutLowerPods(context, shape, node, (lower) => {
    if (!nominations.fits(shape, node)) return null;
    const breakers = findBudgetBreakers(lower, budgets);
    const victims: PlaceablePod[] = [];
    // Pods that a budget protects are reprieved first.
    for (const pod of lower.toSorted((a, b) => Number(breakers.has(b)) - Number(breakers.has(a)))) {
      snapshot.place(pod, node);
      if (nominations.fits(shape, node)) continue;
      snapshot.remove(pod, node);
      victims.push(pod);
    }
    const budgetBreaks = victims.filter((pod) => breakers.has(pod)).length;
    return { node, victims: victims.sort(byImportance), budgetBreaks };
  });
}

/** Makes every priority positive, so that more victims always add up to more. */
const PRIORITY_OFFSET = 0x80000000;

/** The criteria in order of precedence. Lower is better. */
const HARMS: readonly ((option: Preemption) => number)[] = [
  ({ budgetBreaks }) => budgetBreaks,
  ({ victims }) => victims[0]?.shape.priority ?? 0,
  ({ victims }) => victims.reduce((sum, { shape }) => sum + shape.priority + PRIORITY_OFFSET, 0),
  ({ victims }) => victims.length,
  ({ victims }) => (victims[0] ? -startOf(victims[0]) : 0),
];

function byHarm(a: Preemption, b: Preemption): number {
  const deciding = HARMS.find((harm) => harm(a) !== harm(b));
  return deciding ? deciding(a) - deciding(b) : 0;
}

export const mayPreempt = (shape: PodShape): boolean => shape.spec.preemptionPolicy !== 'Never';

/** The least harmful way to make room on one of `nodes`, none of which the pod fits. */
export function planPreemption(
  context: SchedulingContext,
  shape: PodShape,
  nodes: readonly SnapshotNode[],
  budgets: Budgets,
): Preemption | null {
  if (!mayPreempt(shape) || !context.snapshot.hasPodBelow(shape.priority)) return null;
  let best: Preemption | null = null;
  let options = 0;
  for (const node of nodes) {
    const option = tryNode(context, shape, node, budgets);
    if (!option) continue;
    if (!best || byHarm(option, best) < 0) best = option;
    if (++options >= SAMPLE_SIZE && best.budgetBreaks === 0) break;
  }
  return best;
}

/** The scheduler's messages for why preemption cannot make room on the node. */
export function preemptionReasons(
  context: SchedulingContext,
  shape: PodShape,
  node: SnapshotNode,
  misfit: Misfit,
): string[] {
  if (isFinal(misfit)) return [NOT_HELPFUL];
  const remaining = withoutLowerPods(context, shape, node, () => context.nominations.check(shape, node));
  return remaining ? schedulerReasons(remaining) : [NO_VICTIMS];
}
