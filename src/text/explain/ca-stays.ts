import type { BlockingPod, BudgetFacts, NodeStays, StayCause } from '../../engine/ca-gke/evidence';
import type { Utilization } from '../../engine/ca/utilization';
import { API_VERSIONS } from '../../kube/kinds';
import type { Fields } from '../../kube/schema/plain-data';
import { ANNOTATION } from '../../kube/well-known';
import type { Change } from '../../scenario/actions';
import { podSpecPath } from '../../scenario/pod-patch';
import { limitFields } from '../../scenario/pool-size';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy, Step } from '../explanation';
import { formatPercent } from '../format';
import { cooldownSteps, limitAmount, turnOnAutoscaling, ownerOfPlaceholder } from './ca-common';
import { hold, note, pass } from './parts';
import { rolledOut } from './remedies';
import { describeMisfit, formatAmount } from './scheduler-misfit';

type Details = Pick<Explanation, 'formula' | 'steps' | 'remedies'> & { cause: string };

/** Rounded down, so that a node just under the threshold never reads as being at it. */
const percentOf = (ratio: number): string => formatPercent(Math.floor(ratio * 100 + 1e-9));

export function utilizationFormula({ resource, requested, allocatable, ratio }: Utilization, t: Catalog): string {
  return t.ca.stays.utilization(
    resource,
    formatAmount(resource, requested),
    formatAmount(resource, allocatable),
    percentOf(ratio),
  );
}

export const underThreshold = ({ resource, ratio, threshold }: Utilization, t: Catalog): Step =>
  pass(
    ratio < threshold
      ? t.ca.stays.underThreshold(resource, percentOf(ratio), percentOf(threshold))
      : t.ca.stays.atThreshold(resource, percentOf(threshold)),
  );

export function budgetFormula(budget: BudgetFacts, t: Catalog): string {
  const words = t.ca.stays.budget;
  const { spec, expectedPods, desiredHealthy, currentHealthy, disruptionsAllowed } = budget;
  let rule = words.minCount(desiredHealthy);
  if (spec.maxUnavailable !== undefined)
    rule = words.maxUnavailable(String(spec.maxUnavailable), expectedPods, desiredHealthy);
  else if (typeof spec.minAvailable === 'string')
    rule = words.minPercent(spec.minAvailable, expectedPods, desiredHealthy);
  return words.formula(rule, currentHealthy, desiredHealthy, disruptionsAllowed);
}

function budgetDetails(budget: BudgetFacts, namespace: string, t: Catalog): Omit<Details, 'cause'> {
  const words = t.ca.stays.budget;
  const { name, expectedPods, currentHealthy, disruptionsAllowed } = budget;
  const formula = budgetFormula(budget, t);
  if (disruptionsAllowed > 0) return { formula, steps: [hold(words.spentElsewhere)] };
  const patch = { spec: { ...(budget.spec.minAvailable !== undefined && { minAvailable: null }), maxUnavailable: 1 } };
  const loosen: Remedy = {
    text: words.loosen(name),
    changes: [{ patch: { kind: 'PodDisruptionBudget', name, namespace, patch } }],
  };
  return {
    formula,
    steps: [
      hold(words.evictsFirst),
      ...(budget.spec.unhealthyPodEvictionPolicy === 'AlwaysAllow' && currentHealthy < expectedPods
        ? [hold(words.policyUnread)]
        : []),
    ],
    remedies: [currentHealthy >= expectedPods ? loosen : { text: words.makeReady(name) }],
  };
}

function addBudget({ workload, namespace, selector }: BlockingPod, t: Catalog): Remedy {
  const kind = 'PodDisruptionBudget';
  const metadata = { name: workload.app.slice(workload.app.indexOf('/') + 1), namespace };
  return {
    text: t.ca.stays.addBudget(workload.app),
    changes: [{ apply: { apiVersion: API_VERSIONS[kind], kind, metadata, spec: { selector, maxUnavailable: 1 } } }],
  };
}

function markSafe({ workload, pod }: Pick<BlockingPod, 'workload' | 'pod'>, t: Catalog): Remedy {
  const { kind, app } = workload;
  const key = ANNOTATION.safeToEvict;
  const metadata: Fields = { metadata: { annotations: { [key]: 'true' } } };
  const patch = podSpecPath(kind)
    .slice(0, -1)
    .reduceRight((inner, name) => ({ [name]: inner }), metadata);
  const change: Change =
    kind === 'Pod' ? { annotate: { pod, key, value: 'true' } } : { patch: { kind, name: app, patch } };
  return rolledOut({ text: t.ca.stays.markSafe(app), changes: [change] }, workload, t);
}

function blockerDetails(blocker: BlockingPod, t: Catalog): Details {
  const words = t.ca.stays;
  const { reason, pod, budget, namespace, protection, volumes } = blocker;
  const cause = words.blockers[reason](pod, budget?.name ?? '');
  switch (reason) {
    case 'NotEnoughPdb':
      return { cause, ...(budget && budgetDetails(budget, namespace, t)) };
    case 'UnmovableKubeSystemPod': {
      const steps = protection
        ? [hold(words.protectedFor(protection.seconds), protection.until), note(words.protectedBefore)]
        : [hold(words.protectedForGood)];
      return { cause, steps: [...steps, note(words.daemonSetsNeverBlock)], remedies: [addBudget(blocker, t)] };
    }
    case 'LocalStorageRequested':
      return { cause, steps: [hold(words.volumes(volumes))], remedies: [markSafe(blocker, t)] };
    case 'NotSafeToEvictAnnotation':
    case 'NotReplicated':
      return { cause, remedies: [markSafe(blocker, t)] };
    default:
      return { cause };
  }
}

function lowerRequests({ slack, utilization: { resource } }: NodeStays, t: Catalog): Remedy {
  const words = t.ca.stays;
  if (!slack) return { text: words.lowerRequests };
  const [requested, used] = [formatAmount(resource, slack.requested), formatAmount(resource, Math.round(slack.used))];
  return { text: words.lowerRequestOf(slack.app, resource, requested, used) };
}

function noPlaceDetails(
  evidence: NodeStays,
  { pod, destinations, examples }: Extract<StayCause, { code: 'noPlace' }>,
  t: Catalog,
): Details {
  const words = t.ca.stays;
  const steps = examples.map(({ node, misfit }) => hold(words.destination(node, describeMisfit(misfit, t))));
  if (destinations === 0) steps.push(hold(words.noOtherNode));
  if (destinations > examples.length) steps.push(hold(words.moreDestinations(destinations - examples.length)));
  const lacksRoom = examples.some(({ misfit }) => misfit.code === 'resources');
  return { cause: words.noPlace(pod), steps, remedies: lacksRoom ? [lowerRequests(evidence, t)] : [] };
}

function tooFullDetails(evidence: NodeStays, onlySystemPods: boolean, t: Catalog): Details {
  const { utilization } = evidence;
  const words = t.ca.stays;
  const { resource, ratio, threshold } = utilization;
  return {
    cause: words.tooFull(resource, percentOf(ratio), percentOf(threshold)),
    formula: utilizationFormula(utilization, t),
    steps: [...(onlySystemPods ? [hold(words.onlySystemPods)] : []), note(words.requestsCount)],
    remedies: [onlySystemPods ? { text: words.largerMachines } : lowerRequests(evidence, t)],
  };
}

/** For a cause that hides a second one: a node that is too full stays whatever its pool allows. */
function unlessTooFull({ utilization }: NodeStays, remedies: Remedy[], t: Catalog): Omit<Details, 'cause'> {
  const { resource, ratio, threshold } = utilization;
  const words = t.ca.stays;
  if (utilization.underutilized) return { remedies };
  return { steps: [hold(words.besides(words.tooFull(resource, percentOf(ratio), percentOf(threshold))))] };
}

function minSizeDetails(
  evidence: NodeStays,
  { minNodes, nodes, zone }: Extract<StayCause, { code: 'minSize' }>,
  t: Catalog,
): Details {
  const { pool, autoscaling } = evidence;
  const lower = Math.min(minNodes, nodes) - 1;
  const changes = [{ pool: { name: pool, autoscaling: limitFields({ ...autoscaling, minNodes: lower }) } }];
  const remedies = lower >= 0 ? [{ text: t.ca.stays.lowerMin(pool, lower), changes }] : [];
  return { cause: t.ca.stays.minSize(pool, minNodes, zone), ...unlessTooFull(evidence, remedies, t) };
}

function detailsOf(evidence: NodeStays, t: Catalog): Details {
  const words = t.ca.stays;
  const { cause, node, pool } = evidence;
  switch (cause.code) {
    case 'pod':
      return blockerDetails(cause, t);
    case 'awaitedPod':
      return {
        cause: words.awaitedPod(cause.pod),
        steps: [hold(cause.finishes ? words.goesOnCompletion : words.neverCompletes)],
        remedies: cause.finishes ? [] : [markSafe(cause, t)],
      };
    case 'placeholder': {
      const { isBuffer, name = '' } = ownerOfPlaceholder(cause.owner) ?? {};
      return { cause: t.ca.classes[isBuffer ? 'heldByBuffer' : 'heldByMinimum'](name) };
    }
    case 'noPlace':
      return noPlaceDetails(evidence, cause, t);
    case 'tooFull':
      return tooFullDetails(evidence, cause.onlySystemPods, t);
    case 'minSize':
      return minSizeDetails(evidence, cause, t);
    case 'clusterMinimum':
      return {
        cause: words.clusterMinimum(
          t.common.listed(cause.breaches.map(({ resource, limit }) => limitAmount(resource, limit, t))),
        ),
      };
    case 'poolCooldown':
      return { cause: words.poolCooldown(pool), steps: cooldownSteps(cause.cooldown, t) };
    case 'fixedSize':
      return { cause: words.fixedSize(pool), ...unlessTooFull(evidence, [turnOnAutoscaling(evidence, t)], t) };
    case 'annotated': {
      const changes = [{ annotate: { node, key: ANNOTATION.scaleDownDisabled, remove: true } }];
      return { cause: words.annotated, remedies: [{ text: words.removeAnnotation, changes }] };
    }
    case 'lastNode':
    case 'notExamined':
      return { cause: words[cause.code] };
  }
}

export function explainStay(evidence: NodeStays, t: Catalog): Explanation {
  const words = t.ca.stays;
  const { node, utilization, recheckAt, secondLook } = evidence;
  const { cause, steps = [], formula, remedies = [] } = detailsOf(evidence, t);
  const lifted = secondLook?.lifted ?? false;
  const next = secondLook?.next && detailsOf({ ...evidence, cause: secondLook.next }, t);
  return {
    title: words.title(node),
    sentence: (lifted ? words.lifted : words.sentence)(node, cause),
    formula: lifted ? undefined : formula,
    steps: [
      ...(utilization.underutilized ? [underThreshold(utilization, t)] : []),
      ...(lifted ? [] : steps),
      ...(next ? [hold(words.besides(next.cause))] : []),
      ...(recheckAt === null ? [] : [{ ...note(words.recheck), until: recheckAt }]),
    ],
    remedies: [...(lifted ? [] : remedies), ...(next?.remedies ?? [])],
  };
}
