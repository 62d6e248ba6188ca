import type { DrainFailed, NodesUnneeded, ScaledDown } from '../../engine/ca-gke/evidence';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatClock } from '../format';
import { cooldownSteps, describeApps } from './ca-common';
import { budgetFormula, underThreshold, utilizationFormula } from './ca-stays';
import { hold, note, pass, tabulated } from './parts';

export function explainUnneeded(evidence: NodesUnneeded, t: Catalog): Explanation {
  const words = t.ca.unneeded;
  const { node, others, utilization, podsToMove, since, waitSeconds, ready, dueAt, keptBy } = evidence;
  return {
    title: words.title(node, others),
    sentence: keptBy
      ? words.kept(node, keptBy.pool, keptBy.minNodes, keptBy.total ?? false)
      : (evidence.awaitedPod ? words.afterCompletion : words.sentence)(node, others, formatClock(dueAt)),
    formula: utilizationFormula(utilization, t),
    steps: [
      tabulated(underThreshold(utilization, t)),
      tabulated(pass(podsToMove > 0 ? words.podsFit(podsToMove) : words.empty)),
      ...(evidence.awaitedPod ? [hold(words.awaits(evidence.awaitedPod))] : []),
      hold(words.timer(formatClock(since), waitSeconds, ready), since + waitSeconds),
      ...cooldownSteps(evidence.cooldown, t),
      note(words.pace(evidence.maxDeletions, evidence.maxDrains)),
    ],
  };
}

export function explainScaleDown(evidence: ScaledDown, t: Catalog): Explanation {
  const words = t.ca.deletion;
  const { node, others, utilization, unneededSeconds, moving, stage } = evidence;
  const drains = moving.length > 0;
  if (evidence.migrates !== undefined) {
    const { drained, anyUse } = t.ca.classes.migration;
    const waiting = stage.name === 'tainted' ? words.tainted : words[stage.name](stage.pods);
    const steps = [note(anyUse), hold(waiting, stage.until)];
    return { title: words.title(node, others), sentence: drained(node, evidence.migrates), steps };
  }
  return {
    title: words.title(node, others),
    sentence: drains
      ? words.drained(node, unneededSeconds, describeApps(moving, t))
      : words.empty(node, others, unneededSeconds),
    formula: utilizationFormula(utilization, t),
    steps: [
      tabulated(underThreshold(utilization, t)),
      hold(stage.name === 'tainted' ? words.tainted : words[stage.name](stage.pods), stage.until),
      ...(drains ? [note(words.grace(evidence.maxGraceSeconds))] : []),
    ],
  };
}

export function explainDrainFailure({ node, code, pod, budget, retrySeconds }: DrainFailed, t: Catalog): Explanation {
  const words = t.ca.deletion;
  return {
    title: words.failedTitle(node),
    sentence: words.failed(
      node,
      code === 'refused' ? words.refused(pod, budget?.name ?? null, retrySeconds) : words[code](pod),
    ),
    formula: budget ? budgetFormula(budget, t) : undefined,
    steps: [note(words.startsOver)],
  };
}
