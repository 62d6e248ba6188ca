import type { Rules } from '../../gke/rules';
import { MINUTE } from '../../kube/duration';
import type { PodSpec } from '../../kube/objects/pod';
import { sizesOf } from './amounts';
import { policyFor, updatesRunningPods } from './config';
import { createBudget, findRestraint, type EvictionBudget, type Owner } from './eviction-budget';
import { fitRecommendation, type Advice, type FittedContainer } from './fitting';
import { meetsRequirements, priorityOf, type Priority } from './priority';

export type UpdaterRules = Pick<
  Rules,
  'vpaMinReplicas' | 'vpaEvictionAgeSeconds' | 'vpaEvictionTolerance' | 'vpaUpdateThreshold'
>;

const QUICK_OOM_SECONDS = 10 * MINUTE;

export interface UpdaterPod {
  spec: PodSpec;
  /** Pods of one owner share the object. */
  owner: Owner | null;
  phase: string;
  scheduled: boolean;
  terminating: boolean;
  startedAt: number | null;
  /** The containers that admission saw. Null if there is no annotation, in which case all count. */
  observedContainers: readonly string[] | null;
  /** Each container's last termination, if that was an OOM kill. */
  oomKills: readonly { container: string; ranSeconds: number }[];
}

export type UpdateCause = 'quick-oom' | 'outside-range' | 'old-enough';
export type Contentment = 'close-enough' | 'too-young' | 'requirements-unmet';

/** The updater's assessment of one pod's requests. */
interface Assessment {
  fitted: readonly FittedContainer[];
  priority: Priority;
}

export interface Verdict<P extends UpdaterPod = UpdaterPod> extends Assessment {
  pod: P;
  /** Whether and why it should be updated, budgets aside. */
  finding: UpdateCause | Contentment;
  budget: EvictionBudget;
}

const CAUSES = new Set<UpdateCause | Contentment>(['quick-oom', 'outside-range', 'old-enough']);

const isOutdated = ({ finding }: Verdict): boolean => CAUSES.has(finding);

export const restraintOn = ({ budget, pod }: Verdict): ReturnType<typeof findRestraint> =>
  findRestraint(budget, pod.phase === 'Pending');

/** The updater ignores pods that are waiting for a node. */
function isLive({ scheduled, terminating, phase }: UpdaterPod): boolean {
  return scheduled && !terminating && phase !== 'Succeeded' && phase !== 'Failed';
}

function assess({ spec, observedContainers }: UpdaterPod, advice: Advice): Assessment {
  const fitted = fitRecommendation(sizesOf(spec), advice);
  const observed = observedContainers ? fitted.filter(({ size }) => observedContainers.includes(size.name)) : fitted;
  return { fitted, priority: priorityOf(observed) };
}

function hadQuickOom({ oomKills, observedContainers }: UpdaterPod, { config }: Advice): boolean {
  return oomKills.some(
    ({ container, ranSeconds }) =>
      ranSeconds < QUICK_OOM_SECONDS &&
      (observedContainers?.includes(container) ?? true) &&
      !policyFor(config, container).off,
  );
}

const differsLittle = ({ resourceDiff }: Priority, rules: UpdaterRules): boolean =>
  resourceDiff < rules.vpaUpdateThreshold;

/** True if all requests are near the recommendation and no pod was OOM-killed, so that no pod needs a review. */
export function isAtRest(specs: readonly PodSpec[], hadOomKill: boolean, advice: Advice, rules: UpdaterRules): boolean {
  return (
    !hadOomKill &&
    specs.every((spec) => {
      const priority = priorityOf(fitRecommendation(sizesOf(spec), advice));
      return !priority.breach && differsLittle(priority, rules);
    })
  );
}

function classify(
  pod: UpdaterPod,
  priority: Priority,
  advice: Advice,
  now: number,
  rules: UpdaterRules,
): Verdict['finding'] {
  if (hadQuickOom(pod, advice)) return priority.resourceDiff > 0 ? 'quick-oom' : 'close-enough';
  if (priority.breach) return 'outside-range';
  if (differsLittle(priority, rules)) return 'close-enough';
  return pod.startedAt !== null && now - pod.startedAt >= rules.vpaEvictionAgeSeconds ? 'old-enough' : 'too-young';
}

function budgetsByOwner(live: readonly UpdaterPod[], advice: Advice, rules: UpdaterRules): Map<Owner, EvictionBudget> {
  const counts = new Map<Owner, { live: number; running: number }>();
  for (const { owner, phase } of live) {
    if (!owner) continue;
    let count = counts.get(owner);
    if (!count) counts.set(owner, (count = { live: 0, running: 0 }));
    count.live++;
    if (phase !== 'Pending') count.running++;
  }
  const minReplicas = advice.config.minReplicas ?? rules.vpaMinReplicas;
  const budgets = new Map<Owner, EvictionBudget>();
  for (const [owner, count] of counts) {
    budgets.set(owner, createBudget(owner, count, minReplicas, rules.vpaEvictionTolerance));
  }
  return budgets;
}

/** A verdict on each live pod that has an owner, in the order given. */
export function reviewPods<P extends UpdaterPod>(
  pods: readonly P[],
  advice: Advice,
  now: number,
  rules: UpdaterRules,
): Verdict<P>[] {
  if (!updatesRunningPods(advice.config)) return [];
  const live = pods.filter(isLive);
  const budgets = budgetsByOwner(live, advice, rules);
  const bySpec = new Map<PodSpec, Assessment>();
  const verdicts: Verdict<P>[] = [];
  for (const pod of live) {
    const budget = pod.owner && budgets.get(pod.owner);
    if (!budget) continue;
    let assessment = pod.observedContainers ? assess(pod, advice) : bySpec.get(pod.spec);
    if (!assessment) bySpec.set(pod.spec, (assessment = assess(pod, advice)));
    const { fitted, priority } = assessment;
    let finding = classify(pod, priority, advice, now, rules);
    if (CAUSES.has(finding) && !meetsRequirements(fitted, advice.config.requirements)) finding = 'requirements-unmet';
    verdicts.push({ pod, fitted, priority, finding, budget });
  }
  return verdicts;
}

/** Pods that need more come first, then those furthest from their target. */
export function updateQueue<P extends UpdaterPod>(verdicts: readonly Verdict<P>[]): Verdict<P>[] {
  return verdicts
    .filter((verdict) => isOutdated(verdict) && !restraintOn(verdict))
    .sort(
      ({ priority: a }, { priority: b }) => Number(b.scaleUp) - Number(a.scaleUp) || b.resourceDiff - a.resourceDiff,
    );
}

/** Calls `update` for each pod while its budget lasts. A refusal or a Pending pod uses no budget. */
export function workThrough<P extends UpdaterPod>(
  queue: readonly Verdict<P>[],
  update: (verdict: Verdict<P>) => boolean,
): void {
  for (const verdict of queue) {
    if (!restraintOn(verdict) && update(verdict) && verdict.pod.phase !== 'Pending') verdict.budget.evicted++;
  }
}
