import type { WorldEvidence } from '../../engine/cluster/evidence';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy } from '../explanation';
import { formatClock, formatPercent } from '../format';
import { hold, note } from './parts';
import { releaseUpdate } from './remedies';

type Of<Kind extends WorldEvidence['kind']> = Extract<WorldEvidence, { kind: Kind }>;

export function explainStalledRollout(evidence: Of<'world.rollout-stalled'>, t: Catalog): Explanation {
  const { app, replicas, updated, old, available, advancedAt, deadlineSeconds, message } = evidence;
  const words = t.world.rollout.stalled;
  return {
    title: words.title(app),
    sentence: t.common.sentences([
      words.sentence(app, formatClock(advancedAt), deadlineSeconds),
      ...(evidence.aborts ? [words.aborted] : []),
    ]),
    steps: [hold(words.counts(updated, replicas, old, available)), note(evidence.aborts ? words.aborts : words.goesOn)],
    message,
  };
}

export function explainHeldUpdate(
  { workload, hold: cause, oldPods }: Of<'world.rollout-held'>,
  t: Catalog,
): Explanation {
  const words = t.world.rollout.held;
  return {
    title: words.title(workload.app),
    sentence: t.common.sentences([...(oldPods > 0 ? [words.oldPods(workload.app, oldPods)] : []), words[cause]]),
    remedies: [releaseUpdate(workload, cause, t)],
  };
}

export function explainRolloutStep(evidence: Of<'world.rollout-step'>, t: Catalog): Explanation {
  const { app, strategy, step, steps, canary, stable, routedPercent, waitsFor, until } = evidence;
  const words = t.world.rollout.argo;
  const waiting = hold(words.waitsFor[waitsFor], until ?? undefined);
  const title = words.title(app, strategy === 'blueGreen');
  if (waitsFor === 'scaleDown') return { title, sentence: words.promoted(app), steps: [waiting] };
  const unpaused = strategy === 'blueGreen' ? { blueGreen: { autoPromotionEnabled: true } } : { canary: { steps: [] } };
  const promote = {
    text: strategy === 'blueGreen' ? words.autoPromote : words.removeSteps,
    changes: [{ patch: { kind: 'Rollout', name: app, patch: { spec: { strategy: unpaused } } } }],
  } satisfies Remedy;
  return {
    title,
    sentence: t.common.sentences([
      ...(strategy !== 'blueGreen' && step < steps ? [words.step(step + 1, steps)] : []),
      words.wants(app, canary, stable),
    ]),
    steps: [waiting, note(strategy === 'routed' ? words.routed(formatPercent(routedPercent)) : words[strategy])],
    remedies: waitsFor === 'promotion' ? [promote] : [],
  };
}

export function explainBlockedDrain(evidence: Of<'world.drain-blocked'>, t: Catalog): Explanation {
  const { node, pod, budget, namespace, cause } = evidence;
  const words = t.world.drainBlocked;
  const title = words.title(node);
  if (cause === 'overlap') return { title, sentence: words.overlap(node, pod, budget) };
  const sentence = words.sentence(node, pod, budget);
  if (cause === 'spent') return { title, sentence };
  const patch = { spec: { unhealthyPodEvictionPolicy: 'AlwaysAllow' } };
  return {
    title,
    sentence,
    steps: [hold(words.unready)],
    remedies: [
      {
        text: words.alwaysAllow(budget),
        changes: [{ patch: { kind: 'PodDisruptionBudget', name: budget, namespace, patch } }],
      },
    ],
  };
}

export function explainEvictionWait(evidence: Of<'world.eviction-waits'>, t: Catalog): Explanation {
  const { node, zone, pace, nodes, unready, turn, toleratedSeconds } = evidence;
  const words = t.world.evictionWaits;
  return {
    title: words.title(node),
    sentence: t.common.sentences([words.sentence(node), words.pace[pace](zone, unready, nodes)]),
    steps: [
      ...(turn ? [hold(words.turn(turn.intervalSeconds), turn.at)] : []),
      note(turn ? words.tolerated(toleratedSeconds) : words.untilRepair),
    ],
  };
}
