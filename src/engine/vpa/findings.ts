import type { World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { foreseeUtilization, wouldBeContested } from './conflict';
import type { NoRecommendationReason, VpaEntry } from './entries';
import type { PodReview, UsageChart, VpaEvidence } from './evidence';
import { channelOf, identityOf } from './identity';

export function silenceFinding(world: World, entry: VpaEntry, cause: NoRecommendationReason): Finding<VpaEvidence> {
  return {
    ...channelOf(entry),
    time: world.time,
    reason: 'RecommendationProvided=False',
    acted: false,
    evidence: { kind: 'vpa.silent', vpa: identityOf(entry), cause, targetKind: entry.spec.targetRef.kind },
  };
}

export function recommendationFinding(
  world: World,
  entry: VpaEntry,
  review: PodReview | null,
  charts: UsageChart[] = [],
): Finding<VpaEvidence> {
  const { rules, settings, time } = world;
  const { recommendation, caps, config } = entry;
  const code = review?.outcome.code;
  const action = code === 'evicted' ? 'EvictedByVPA' : code === 'resized' ? 'InPlaceResizedByVPA' : null;
  return {
    ...channelOf(entry),
    time,
    reason: action ?? 'RecommendationProvided',
    acted: action !== null,
    evidence: {
      kind: 'vpa.recommendation',
      vpa: identityOf(entry),
      recommendation,
      caps,
      ...(entry.floors && { floors: Object.fromEntries(entry.floors) }),
      review,
      minReplicas: {
        value: config.minReplicas ?? rules.vpaMinReplicas,
        given: config.minReplicas !== null,
        byDefault: rules.vpaMinReplicas,
        ruleSet: settings.rules,
      },
      margin: rules.vpaMargin,
      threshold: rules.vpaUpdateThreshold,
      evictionAgeSeconds: rules.vpaEvictionAgeSeconds,
      hpaEffects: foreseeUtilization(world, entry),
      contested: wouldBeContested(world, entry),
      replicas: world.workloads.get(entry.app)?.replicas ?? 0,
      charts,
    },
  };
}
