import type { Metric } from '../../engine/hpa/config';
import type { HpaIdentity, SyncEvidence } from '../../engine/hpa/evidence';
import type { FailedReading } from '../../engine/hpa/reading';
import type { ComputedSync } from '../../engine/hpa/sync';
import type { Change } from '../../scenario/actions';
import { patchPodSpec } from '../../scenario/pod-patch';
import type { Catalog } from '../catalog';
import type { Remedy } from '../explanation';
import { restsOnMinimum, staysUnderTarget } from './hpa-steps';
import { formatAmount, isResource, nameOfMetric } from './hpa-wording';
import { resumeDirection } from './keda';
import { patchSpec } from './parts';
import { rolledOut, together } from './remedies';
import { formatResource } from './vpa-recommendation';
import { bottleneckRemedies } from './world-calls';

const SHORT_WINDOW_SECONDS = 60;
/** A window that ends within this time would not be ended any sooner by a change. */
const SOON_SECONDS = 30;
/** Time for the first full sample after the warm-up to be free of it. */
const READINESS_MARGIN_SECONDS = 20;
const MODEST_REQUESTS = { cpu: '50m', memory: '64Mi' };

function setBound(hpa: HpaIdentity, bound: 'min' | 'max', replicas: number): Change[] {
  switch (hpa.source.kind) {
    case 'HorizontalPodAutoscaler':
      return patchSpec(hpa, { [`${bound}Replicas`]: replicas });
    case 'MultidimPodAutoscaler':
      return patchSpec(hpa, { constraints: { global: { [`${bound}Replicas`]: replicas } } });
    case 'ScaledObject':
      return patchSpec(hpa, { [`${bound}ReplicaCount`]: replicas });
  }
}

export function failureRemedies(
  { advice, keda }: SyncEvidence,
  { failure, metric }: FailedReading,
  t: Catalog,
): Remedy[] {
  // A formula that gives no number fails without any outage.
  if (
    failure.code === 'api-error' &&
    !keda?.served.some(({ name, failures }) => name === metric.name && failures === 0)
  ) {
    return [{ text: t.hpa.remedies.restoreMetrics, changes: [{ recover: { fault: 'metricsOutage' } }] }];
  }
  if (failure.code !== 'missing-request' || !advice) return [];
  // One request that is still missing would go on blocking every scale-down.
  const parts = (['cpu', 'memory'] as const).flatMap((resource): Remedy[] => {
    const lacking = advice.withoutRequest.filter((each) => each.resource === resource);
    const amount = MODEST_REQUESTS[resource];
    const changes = lacking.map(({ container, sidecar }) => {
      const containers = [{ name: container, resources: { requests: { [resource]: amount } } }];
      return patchPodSpec(advice.workload, sidecar ? { initContainers: containers } : { containers });
    });
    const names = t.common.listed(lacking.map(({ container }) => container));
    return lacking.length > 0
      ? [{ text: t.hpa.remedies.addRequest(names, t.hpa.metrics[resource], amount), changes }]
      : [];
  });
  return parts.length > 0 ? [rolledOut(together(parts, t), advice.workload, t)] : [];
}

/** Only a plain HPA's metrics are edited in one click. */
function dropMetric(hpa: HpaIdentity, { readings }: ComputedSync, dropped: Metric, t: Catalog): Remedy {
  const name = nameOfMetric(dropped, t);
  const metrics = readings.filter(({ metric }) => metric !== dropped).map(({ metric }) => metric.spec);
  if (metrics.length === 0) return { text: t.hpa.remedies.otherMetric(name) };
  const text = t.hpa.remedies.dropMetric(name);
  return hpa.source.kind === 'HorizontalPodAutoscaler' ? { text, changes: patchSpec(hpa, { metrics }) } : { text };
}

function flatMetricRemedies({ hpa, advice, contested }: SyncEvidence, sync: ComputedSync, t: Catalog): Remedy[] {
  const metric = advice?.flat && sync.readings[advice.flat.reading]?.metric;
  if (!advice?.flat || !metric || advice.rollingOut) return [];
  const {
    workload,
    flat: { larger, floor },
  } = advice;
  const drop = dropMetric(hpa, sync, metric, t);
  if (!larger || contested.includes(larger.resource))
    return [{ text: t.hpa.remedies.raiseTarget(formatAmount(metric, floor)) }, drop];
  const { resource, amount, container } = larger;
  const words = container.resources?.limits ? t.hpa.remedies.raiseRequestAndLimit : t.hpa.remedies.raiseRequest;
  const text = words(container.name, t.hpa.metrics[resource], formatResource(resource, amount));
  return [rolledOut({ text, changes: [patchPodSpec(workload, { containers: [container] })] }, workload, t), drop];
}

function limitRemedies({ hpa, advice, contested, keda }: SyncEvidence, sync: ComputedSync, t: Catalog): Remedy[] {
  const { limit, recommendation } = sync;
  const hold = restsOnMinimum(hpa, sync) ? null : sync.hold;
  const text = t.hpa.remedies;
  const wanted = Math.max(1, hold?.stable ?? recommendation);
  if (advice?.blockedBy) return bottleneckRemedies(hpa.app, advice.blockedBy, t);
  if (limit?.reason === 'TooManyReplicas') {
    // An old proposal that the window still holds is no reason for a higher maximum, and neither is a flat metric.
    const needed = advice?.replicasNeeded ?? 0;
    // A VPA would respond to more pods with smaller requests, and the percentage would not fall.
    if (needed <= limit.replicas || contested.some((resource) => isResource(sync.winner.metric, resource))) return [];
    return [
      advice?.lacksRoom
        ? { text: text.roomFirst }
        : { text: text.raiseMax(needed), changes: setBound(hpa, 'max', needed) },
    ];
  }
  if (limit?.reason === 'ScaleUpLimit' && keda?.pausesScaleOut) return [resumeDirection(hpa, true, t)];
  if (limit?.reason === 'ScaleDownLimit' && keda?.pausesScaleIn) return [resumeDirection(hpa, false, t)];
  if (advice?.flat) return [];
  if (limit && limit.reason !== 'TooFewReplicas') return [{ text: text.loosenRate }];
  return wanted < hpa.minReplicas ? [{ text: text.lowerMin(wanted), changes: setBound(hpa, 'min', wanted) }] : [];
}

/** Only a plain HPA's behavior and metrics are edited in one click. */
function specRemedies(hpa: HpaIdentity, sync: ComputedSync, t: Catalog): Remedy[] {
  if (hpa.source.kind !== 'HorizontalPodAutoscaler') return [];
  const { hold, heldOnTheWayUp, winner, readings } = sync;
  const endsSoon = hold !== null && hold.time + hold.windowSeconds <= sync.time + SOON_SECONDS;
  const withoutWindow = Math.min(hpa.maxReplicas, Math.max(hpa.minReplicas, sync.recommendation));
  if (hold && hold.windowSeconds > SHORT_WINDOW_SECONDS && !endsSoon && withoutWindow !== sync.desired) {
    const behavior = {
      [heldOnTheWayUp ? 'scaleUp' : 'scaleDown']: { stabilizationWindowSeconds: SHORT_WINDOW_SECONDS },
    };
    return [{ text: t.hpa.remedies.shortenWindow(SHORT_WINDOW_SECONDS), changes: patchSpec(hpa, { behavior }) }];
  }
  if (readings.length === 1 || !isResource(winner.metric, 'memory') || !staysUnderTarget(sync)) return [];
  return [dropMetric(hpa, sync, winner.metric, t)];
}

export function computedRemedies(evidence: SyncEvidence, sync: ComputedSync, t: Catalog): Remedy[] {
  const { hpa, warmupSeconds } = evidence;
  const { metric, counts, rule, ratio } = sync.winner;
  const remedies: Remedy[] = [];
  if (isResource(metric, 'cpu') && counts && counts.warmingUp > 0) {
    const startup = warmupSeconds + READINESS_MARGIN_SECONDS;
    const changes = [{ app: { name: hpa.app, startup: `${startup}s`, warmup: `${warmupSeconds}s` } }];
    remedies.push({ text: t.hpa.remedies.readyAfterWarmup(startup), changes });
  }
  if (rule === 'tolerance' && (ratio ?? 1) > 1 && !sync.winner.recount && !evidence.advice?.blockedBy)
    remedies.push({ text: t.hpa.remedies.lowerTarget });
  const failed = sync.readings.find((reading) => reading.failure !== null);
  return [
    ...remedies,
    ...(failed ? failureRemedies(evidence, failed, t) : []),
    ...flatMetricRemedies(evidence, sync, t),
    ...limitRemedies(evidence, sync, t),
    ...specRemedies(hpa, sync, t),
  ];
}
