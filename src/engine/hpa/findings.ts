import { qualifiedName } from '../../kube/manifests';
import { setsTolerance } from '../../kube/version';
import type { World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { contestedBy } from '../vpa/conflict';
import { adviceFor } from './advice';
import { readsEachPod, toleranceOf, type Tolerance } from './config';
import type { HpaEntry } from './entries';
import type { HpaEvidence, HpaIdentity, SyncEvidence, Thresholds } from './evidence';
import type { Poll } from './keda';
import { overlapsOf } from './selection';
import type { ComputedSync, Sync } from './sync';
import { headline } from './sync-messages';

export function channelOf({ source, app }: HpaEntry): Pick<Finding, 'controller' | 'subject'> {
  return {
    controller: source.kind === 'MultidimPodAutoscaler' ? 'MPA' : 'HPA',
    subject: { kind: 'workload', name: app },
  };
}

function identityOf({ app, name, source, spec, config }: HpaEntry): HpaIdentity {
  return {
    app,
    name,
    source: { kind: source.kind, name: qualifiedName(source.metadata) },
    targetKind: spec.scaleTargetRef.kind,
    minReplicas: config.minReplicas,
    maxReplicas: config.maxReplicas,
  };
}

function thresholdsOf({ winner, current }: ComputedSync, minReplicas: number, tolerance: Tolerance): Thresholds {
  const { target, goal } = winner.metric;
  const bandLow = target * (1 - tolerance.down);
  // Utilization is a whole percent, and the edge of the band is inside it.
  const underBand = goal === 'utilization' ? Math.ceil(bandLow - 1e-9) - 1 : bandLow;
  const byFormula = Math.floor((target * (current - 1)) / Math.max(1, winner.pods));
  const fewerAt = current > minReplicas ? Math.min(underBand, byFormula) : null;
  return { bandLow, bandHigh: target * (1 + tolerance.up), fewerAt };
}

/** A total that is divided among the replicas involves no pod. */
const countsPods = (sync: Sync): boolean =>
  sync.outcome === 'ambiguous' ||
  ('readings' in sync && sync.readings.some(({ metric }) => readsEachPod(metric) || metric.goal === 'value'));

export function syncFinding(world: World, entry: HpaEntry, sync: Sync): Finding<HpaEvidence> {
  const { reason, message } = headline(sync, entry.place);
  const { overwrite, config, app, keda } = entry;
  const workload = world.workloads.get(app);
  const behavior = workload?.traffic.behavior;
  const tolerance = toleranceOf(config, world.rules.hpaTolerance);
  const ratio = sync.outcome === 'computed' ? (sync.winner.recount ?? sync.winner).ratio : null;
  const { controller, subject } = channelOf(entry);
  const others = workload && entry.selection && countsPods(sync) ? overlapsOf(world, entry.selection, workload) : [];
  const evidence: SyncEvidence = {
    kind: 'hpa.sync',
    hpa: identityOf(entry),
    sync,
    message,
    tolerance: (ratio ?? 1) < 1 ? tolerance.down : tolerance.up,
    thresholds: sync.outcome === 'computed' ? thresholdsOf(sync, config.minReplicas, tolerance) : null,
    overwrite: overwrite?.noticedAt === sync.time ? overwrite : null,
    memoryFollowsLoad: (behavior?.memoryBytesPerRps ?? 0) > 0,
    warmupSeconds: behavior?.warmupSeconds ?? 0,
    contested: contestedBy(world, entry),
    advice: workload ? adviceFor(world, workload, sync, tolerance.up) : null,
  };
  if (entry.dropsTolerance) evidence.ownTolerance = { droppedBy: `1.${entry.minor}` };
  else if (setsTolerance(entry.spec)) evidence.ownTolerance = tolerance;
  if (keda) {
    const { pausesScaleIn, pausesScaleOut } = keda.config;
    evidence.keda = { served: keda.served, pausesScaleIn, pausesScaleOut };
  }
  if (others.length > 0) evidence.overlap = { selector: entry.place.selector, others };
  return { controller, subject, time: sync.time, reason, acted: sync.desired !== sync.current, evidence };
}

export function waitingFinding(world: World, entry: HpaEntry): Finding<HpaEvidence> {
  const evidence = { kind: 'hpa.waiting', hpa: identityOf(entry), firstSyncAt: entry.dueAt } as const;
  return { ...channelOf(entry), time: world.time, reason: 'NotSyncedYet', acted: false, evidence };
}

const POLL_REASONS: Record<Poll['outcome'], string> = {
  active: 'ScalerActive',
  woke: 'KEDAScaleTargetActivated',
  cooling: 'ScalerCooldown',
  slept: 'KEDAScaleTargetDeactivated',
  idle: 'ScalerNotActive',
  raised: 'ScalerNotActive',
  held: 'ScaledObjectPaused',
  paused: 'ScaledObjectPaused',
  failed: 'KEDAScalerFailed',
  fallback: 'ScaledObjectFallbackActivated',
  'missing-target': 'ScaledObjectCheckFailed',
  'unknown-formula': 'ScaledObjectCheckFailed',
};

export function pollFinding(entry: HpaEntry, poll: Poll): Finding<HpaEvidence> {
  return {
    ...channelOf(entry),
    time: poll.time,
    reason: POLL_REASONS[poll.outcome],
    acted: poll.desired !== poll.current,
    evidence: { kind: 'hpa.keda', hpa: identityOf(entry), poll },
  };
}
