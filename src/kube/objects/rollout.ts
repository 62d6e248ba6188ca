import type { Duration } from '../duration';
import {
  countField,
  durationField,
  nameField,
  positiveField,
  replicasField,
  switchField,
  textField,
} from '../schema/fields';
import { IGNORED, ignored, unsimulated } from '../schema/prune';
import { atMostOne, ruled } from '../schema/rules';
import { z } from '../schema/zod';
import { checkDeadline, checkSelector, countOrPercentField, podShareField, selectedPods } from './workloads';

// Argo Rollouts' Rollout.

/** Argo reads digits in quotes as seconds too. */
const pauseField: z.ZodType<Duration> = z.preprocess(
  (raw) => (typeof raw === 'string' && /^\d+$/.test(raw) ? Number(raw) : raw),
  durationField,
);

const canaryStep = z
  .strictObject({
    setWeight: countField,
    pause: z.strictObject({ duration: pauseField.optional() }),
    setCanaryScale: z
      .strictObject({ weight: countField, replicas: replicasField, matchTrafficWeight: switchField })
      .partial(),
    ...unsimulated('analysis experiment plugin'),
    ...ignored('setHeaderRoute setMirrorRoute'),
  })
  .partial();

const scaleDownDelays = { scaleDownDelaySeconds: countField, abortScaleDownDelaySeconds: countField };

const canaryField = z
  .strictObject({
    steps: z.array(canaryStep),
    maxSurge: countOrPercentField,
    maxUnavailable: podShareField,
    trafficRouting: z.object({ maxTrafficWeight: positiveField.optional() }).catchall(IGNORED),
    dynamicStableScale: switchField,
    minPodsPerReplicaSet: replicasField,
    ...scaleDownDelays,
    ...unsimulated('antiAffinity replicaProgressThreshold scaleDownDelayRevisionLimit'),
    ...ignored('canaryService stableService canaryMetadata stableMetadata pingPong analysis'),
  })
  .partial();

const blueGreenField = z
  .strictObject({
    previewReplicaCount: replicasField,
    autoPromotionEnabled: switchField,
    autoPromotionSeconds: countField,
    ...scaleDownDelays,
    ...unsimulated('antiAffinity prePromotionAnalysis postPromotionAnalysis scaleDownDelayRevisionLimit'),
    ...ignored('activeService previewService activeMetadata previewMetadata maxUnavailable'),
  })
  .partial();

const strategyField = ruled(
  z.strictObject({ canary: canaryField, blueGreen: blueGreenField }).partial(),
  (strategy, report) => atMostOne(strategy, ['canary', 'blueGreen'], report),
);

export const rolloutSpec = ruled(
  z.strictObject({
    replicas: replicasField.optional(),
    ...selectedPods,
    /** Import copies that object's pod template into `template`. */
    workloadRef: z
      .strictObject({
        apiVersion: textField.optional(),
        kind: z.enum(['Deployment', 'ReplicaSet', 'PodTemplate']),
        name: nameField,
        scaleDown: z.enum(['never', 'onsuccess', 'progressively']).optional(),
      })
      .optional(),
    strategy: strategyField.optional(),
    minReadySeconds: countField.optional(),
    progressDeadlineSeconds: countField.optional(),
    progressDeadlineAbort: switchField.optional(),
    ...unsimulated('paused rollbackWindow', false),
    ...ignored('revisionHistoryLimit analysis restartAt'),
  }),
  (spec, report) => {
    checkSelector(spec, report);
    checkDeadline(spec, report);
  },
);

export type RolloutSpec = z.infer<typeof rolloutSpec>;
export type CanaryStep = z.infer<typeof canaryStep>;
