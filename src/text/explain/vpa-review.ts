import type { PodReview, RecommendationEvidence } from '../../engine/vpa/evidence';
import type { Catalog } from '../catalog';
import type { Remedy, Step } from '../explanation';
import { formatClock, formatPercent } from '../format';
import { patchSpec } from './parts';
import { together } from './remedies';
import { formatResource } from './vpa-recommendation';

// Why a pod was, or was not, updated.

export type Advised = Parameters<Catalog['vpa']['sentences']['off']>[0];

export function reviewSentence(advised: Advised, evidence: RecommendationEvidence, t: Catalog): string {
  const text = t.vpa.sentences;
  const { mode } = evidence.vpa;
  const outcome = evidence.review?.outcome;
  if (!outcome) return (mode === 'Off' ? text.off : mode === 'Initial' ? text.initial : text.noLivePod)(advised);
  switch (outcome.code) {
    case 'evicted':
    case 'resized':
    case 'due':
    case 'tolerance':
      return text[outcome.code](advised);
    case 'close-enough':
      return text.closeEnough(advised);
    case 'too-young':
      return text.tooYoung(advised, formatClock(outcome.until));
    case 'requirements-unmet':
      return text.requirementsUnmet(advised);
    case 'too-few-replicas':
      return text.tooFewReplicas(advised, evidence.minReplicas.value, outcome.live);
    case 'disruption-budget':
      return text.budget(advised, outcome.budget);
    case 'awaiting-room':
      return text.awaitingRoom(advised);
    case 'resize-deferred':
      return text.resizeDeferred(advised);
  }
}

function causeStep(evidence: RecommendationEvidence, review: PodReview, t: Catalog): Step {
  const text = t.vpa.steps;
  const { finding, breach, resourceDiff, outcome } = review;
  if (finding === 'quick-oom') return { outcome: 'pass', text: text.quickOom };
  if (breach) {
    const { container, resource, request, bound } = breach;
    const name = t.vpa.resources[resource];
    if (request === null || bound === null) return { outcome: 'pass', text: text.noRequest(container, name) };
    const describe = request < bound ? text.underBound : text.overBound;
    return {
      outcome: 'pass',
      text: describe(container, name, formatResource(resource, request), formatResource(resource, bound)),
    };
  }
  const [difference, threshold] = [formatPercent(resourceDiff * 100), formatPercent(evidence.threshold * 100)];
  return {
    outcome: finding === 'old-enough' ? 'pass' : 'hold',
    text: text.insideBounds(difference, threshold, evidence.evictionAgeSeconds),
    ...(outcome.code === 'too-young' && { until: outcome.until }),
  };
}

function outcomeSteps({ minReplicas }: RecommendationEvidence, { outcome }: PodReview, t: Catalog): Step[] {
  const text = t.vpa.steps;
  if (outcome.code === 'too-few-replicas') {
    const { value, given, ruleSet, byDefault } = minReplicas;
    return [
      {
        outcome: 'hold',
        text: given ? text.minReplicasGiven(value, byDefault, ruleSet) : text.minReplicasDefault(value, ruleSet),
      },
      { outcome: 'note', text: text.minReplicasHistory },
      { outcome: 'note', text: text.replacementGetsTarget },
    ];
  }
  if (outcome.code === 'tolerance')
    return [{ outcome: 'hold', text: text.tolerance(outcome.tolerance, outcome.configured) }];
  if (outcome.code === 'awaiting-room' || outcome.code === 'resize-deferred') {
    return [{ outcome: 'hold', text: text.evictsAnyway, until: outcome.until }];
  }
  return outcome.code === 'evicted' && outcome.fallback
    ? [{ outcome: 'note', text: text.fallbacks[outcome.fallback] }]
    : [];
}

export function reviewSteps(evidence: RecommendationEvidence, t: Catalog): Step[] {
  const { review } = evidence;
  return review ? [causeStep(evidence, review, t), ...outcomeSteps(evidence, review, t)] : [];
}

function applyRemedy({ vpa, contested, replicas, minReplicas }: RecommendationEvidence, t: Catalog): Remedy {
  const text = t.vpa.remedies;
  if (contested) return { text: text.applyWithoutHpa };
  const apply = { text: text.apply, changes: patchSpec(vpa, { updatePolicy: { updateMode: 'Recreate' } }) };
  if (replicas === 0 || replicas >= minReplicas.value) return apply;
  const changes = patchSpec(vpa, { updatePolicy: { minReplicas: replicas } });
  return together([apply, { text: text.lowerMinReplicas(replicas), changes }], t);
}

export function reviewRemedies(evidence: RecommendationEvidence, t: Catalog): Remedy[] {
  const { vpa, review } = evidence;
  const text = t.vpa.remedies;
  if (vpa.mode === 'Off' || vpa.mode === 'Initial') return [applyRemedy(evidence, t)];
  if (!review) return [];
  const { outcome, pod } = review;
  const replace = { text: text.replacePod(pod), changes: [{ killPod: { pod } }] };
  if (outcome.code === 'disruption-budget') return [{ text: text.loosenBudget(outcome.budget) }];
  if (outcome.code === 'too-young') return [replace];
  if (outcome.code !== 'too-few-replicas') return [];
  if (vpa.source.kind === 'MultidimPodAutoscaler') return [replace];
  const changes = patchSpec(vpa, { updatePolicy: { minReplicas: outcome.live } });
  return [{ text: text.lowerMinReplicas(outcome.live), changes }, replace];
}
