import type { Finding } from '../../engine/history/decision';
import type { ConflictEvidence, RecommendationEvidence, VpaEvidence } from '../../engine/vpa/evidence';
import type { Catalog } from '../catalog';
import type { Explanation, Remedy } from '../explanation';
import { patchSpec } from './parts';
import {
  describeAmounts,
  formulaOf,
  recommendationSteps,
  boundRemedies,
  recommendationTable,
  usageHistograms,
} from './vpa-recommendation';
import { reviewRemedies, reviewSentence, reviewSteps, type Advised } from './vpa-review';

function explainRecommendation(evidence: RecommendationEvidence, who: string, t: Catalog): Explanation {
  const { vpa, review, recommendation, margin } = evidence;
  // The sentence is about one container: the one out of bounds, or else the pod's first.
  const name = review?.breach?.container ?? review?.containers[0]?.name;
  const recommended = recommendation.find(({ containerName }) => containerName === name) ?? recommendation[0];
  const inPod = review?.containers.find((container) => container.name === name);
  const target = inPod?.target ?? recommended?.target ?? {};
  const advised: Advised = {
    app: vpa.app,
    who,
    pod: review?.pod ?? '',
    target: describeAmounts(target, target, t),
    requests: describeAmounts(inPod?.requests ?? {}, target, t),
  };
  const code = review?.outcome.code;
  const { titles, steps } = t.vpa;
  return {
    title:
      code === 'evicted' || code === 'resized' ? titles[code](vpa.app) : titles.recommends(vpa.app, advised.target),
    sentence:
      Object.keys(target).length > 0
        ? reviewSentence(advised, evidence, t)
        : t.vpa.sentences.nothingControlled(advised),
    formula: recommended && formulaOf(recommended, margin, t),
    steps: [
      ...recommendationSteps(evidence, t),
      ...reviewSteps(evidence, t),
      { outcome: 'note', text: steps.openSource },
    ],
    table: recommendationTable(evidence, t),
    histograms: usageHistograms(evidence, t),
    remedies: [...reviewRemedies(evidence, t), ...boundRemedies(evidence, t)],
  };
}

function explainConflict({ vpa, resources, peacefulPolicies, hpa }: ConflictEvidence, t: Catalog): Explanation {
  const { titles, sentences, steps, remedies: text } = t.vpa;
  const names = resources.map((resource) => t.vpa.resources[resource]);
  const remedies: Remedy[] = [];
  if (peacefulPolicies) {
    const changes = patchSpec(vpa, { resourcePolicy: { containerPolicies: peacefulPolicies } });
    remedies.push({ text: text.leaveToHpa(names), changes });
  }
  if (hpa) {
    const patch = { spec: { metrics: hpa.absoluteMetrics } };
    remedies.push({
      text: text.absoluteTarget,
      changes: [{ patch: { kind: 'HorizontalPodAutoscaler', name: hpa.name, patch } }],
    });
  }
  if (vpa.source.kind === 'VerticalPodAutoscaler') {
    const changes = patchSpec(vpa, { updatePolicy: { updateMode: 'Off' } });
    remedies.push({ text: text.recommendOnly, changes }, { text: text.useMpa });
  }
  return {
    title: titles.conflict(vpa.app),
    sentence: sentences.conflict(vpa.app, names),
    steps: [steps.denominator, steps.feedback, steps.ratchet].map((line) => ({ outcome: 'note', text: line })),
    remedies,
  };
}

export function explainVpa({ evidence, controller }: Finding<VpaEvidence>, t: Catalog): Explanation {
  const who = t.common.controllers[controller];
  if (evidence.kind === 'vpa.recommendation') return explainRecommendation(evidence, who, t);
  if (evidence.kind === 'vpa.conflict') return explainConflict(evidence, t);
  const { vpa, cause, targetKind } = evidence;
  return {
    title: t.vpa.titles.silent(vpa.app),
    sentence: t.vpa.silence[cause](vpa.app, who, targetKind),
    remedies:
      cause === 'stalled' ? [{ text: t.vpa.remedies.restart, changes: [{ recover: { fault: 'stallVpa' } }] }] : [],
  };
}
