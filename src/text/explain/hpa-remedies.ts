import type { HpaIdentity, SyncEvidence } from '../../engine/hpa/evidence';
import type { FailedReading } from '../../engine/hpa/reading';
import type { ComputedSync } from '../../engine/hpa/sync';
import type { Change } from '../../scenario/actions';
import type { Catalog } from '../catalog';
import type { Remedy } from '../explanation';
import { restsOnMinimum, staysUnderTarget } from './hpa-steps';
import { isResource, nameOfMetric } from './hpa-wording';
import { patchSpec } from './parts';

const SHORT_WINDOW_SECONDS = 60;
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

export function failureRemedies({ app, targetKind }: HpaIdentity, reading: FailedReading, t: Catalog): Remedy[] {
  const { metric, failure } = reading;
  if (failure.code === 'api-error') {
    return [{ text: t.hpa.remedies.restoreMetrics, changes: [{ recover: { fault: 'metricsOutage' } }] }];
  }
  if (failure.code !== 'missing-request' || (metric.name !== 'cpu' && metric.name !== 'memory')) return [];
  const amount = MODEST_REQUESTS[metric.name];
  const containers = [{ name: failure.container, resources: { requests: { [metric.name]: amount } } }];
  const patch = { spec: { template: { spec: failure.sidecar ? { initContainers: containers } : { containers } } } };
  const kind = targetKind === 'StatefulSet' ? targetKind : 'Deployment';
  const text = t.hpa.remedies.addRequest(failure.container, t.hpa.metrics[metric.name], amount);
  return [{ text, changes: [{ patch: { kind, name: app, patch } }] }];
}

function limitRemedies(hpa: HpaIdentity, sync: ComputedSync, t: Catalog): Remedy[] {
  const { limit, recommendation } = sync;
  const hold = restsOnMinimum(hpa, sync) ? null : sync.hold;
  const text = t.hpa.remedies;
  const wanted = Math.max(1, hold?.stable ?? recommendation);
  if (limit?.reason === 'TooManyReplicas') {
    // An old proposal that the window still holds is no reason for a higher maximum.
    const needed = Math.min(wanted, recommendation);
    return needed > limit.replicas ? [{ text: text.raiseMax(needed), changes: setBound(hpa, 'max', needed) }] : [];
  }
  if (limit && limit.reason !== 'TooFewReplicas') return [{ text: text.loosenRate }];
  return wanted < hpa.minReplicas ? [{ text: text.lowerMin(wanted), changes: setBound(hpa, 'min', wanted) }] : [];
}

/** Only a plain HPA's behavior and metrics are edited in one click. */
function specRemedies(hpa: HpaIdentity, sync: ComputedSync, t: Catalog): Remedy[] {
  if (hpa.source.kind !== 'HorizontalPodAutoscaler') return [];
  const { hold, heldOnTheWayUp, winner, readings } = sync;
  if (hold && hold.windowSeconds > SHORT_WINDOW_SECONDS && !restsOnMinimum(hpa, sync)) {
    const behavior = {
      [heldOnTheWayUp ? 'scaleUp' : 'scaleDown']: { stabilizationWindowSeconds: SHORT_WINDOW_SECONDS },
    };
    return [{ text: t.hpa.remedies.shortenWindow(SHORT_WINDOW_SECONDS), changes: patchSpec(hpa, { behavior }) }];
  }
  if (readings.length === 1 || !isResource(winner.metric, 'memory') || !staysUnderTarget(sync)) return [];
  const metrics = readings.filter(({ metric }) => !isResource(metric, 'memory')).map(({ metric }) => metric.spec);
  return [{ text: t.hpa.remedies.dropMetric(nameOfMetric(winner.metric, t)), changes: patchSpec(hpa, { metrics }) }];
}

export function computedRemedies({ hpa, warmupSeconds }: SyncEvidence, sync: ComputedSync, t: Catalog): Remedy[] {
  const { metric, counts, rule, ratio } = sync.winner;
  const remedies: Remedy[] = [];
  if (isResource(metric, 'cpu') && counts && counts.warmingUp > 0) {
    const startup = warmupSeconds + READINESS_MARGIN_SECONDS;
    const changes = [{ app: { name: hpa.app, startup: `${startup}s`, warmup: `${warmupSeconds}s` } }];
    remedies.push({ text: t.hpa.remedies.readyAfterWarmup(startup), changes });
  }
  if (rule === 'tolerance' && (ratio ?? 1) > 1 && !sync.winner.recount)
    remedies.push({ text: t.hpa.remedies.lowerTarget });
  return [
    ...remedies,
    ...sync.readings.flatMap((reading) => (reading.failure ? failureRemedies(hpa, reading, t) : [])),
    ...limitRemedies(hpa, sync, t),
    ...specRemedies(hpa, sync, t),
  ];
}
