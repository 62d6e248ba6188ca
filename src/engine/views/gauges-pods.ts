import { withinTolerance } from '../hpa/reading';
import { MINUTE } from '../../kube/duration';
import type { VpaResource } from '../../kube/objects/autoscalers';
import { servingNameOf } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import { toleranceOf } from '../hpa/config';
import { runsHpa, type HpaEntry } from '../hpa/entries';
import { sizesOf, VPA_RESOURCES } from '../vpa/amounts';
import { updatesRunningPods } from '../vpa/config';
import type { VpaEntry } from '../vpa/entries';
import { podStatus } from './cluster-view';
import type { AppGauges, HpaGauge, Timer, VpaGauge, VpaReading } from './gauges';

/** An HPA's change counts as under way for this long at most, if its pods are still not Ready. */
const LONGEST_CHANGE_SECONDS = 10 * MINUTE;
/** And for this long at least, so that it can be seen. */
const SHORTEST_CHANGE_SECONDS = 30;

interface Changes {
  hpa: Map<string, NonNullable<HpaGauge['change']>>;
  vpa: Map<string, NonNullable<VpaGauge['change']>>;
}

/** By app, the HPA's latest change and what the VPA's latest pass did. */
function recentChanges({ history: { decisions }, time: now, rules }: World): Changes {
  const changes: Changes = { hpa: new Map(), vpa: new Map() };
  for (let index = decisions.length - 1; index >= 0; index--) {
    const decision = decisions[index];
    if (!decision || now - decision.time > LONGEST_CHANGE_SECONDS) break;
    const { acted, evidence, time } = decision;
    if (!acted) continue;
    if (evidence.kind === 'hpa.sync' || evidence.kind === 'hpa.keda') {
      const { current: from, desired: to } = evidence.kind === 'hpa.sync' ? evidence.sync : evidence.poll;
      const later = changes.hpa.get(evidence.hpa.app);
      if (later?.first === to && to > from) later.first = from;
      else if (!later && from !== to) changes.hpa.set(evidence.hpa.app, { time, first: from, from, to });
    } else if (evidence.kind === 'vpa.recommendation' && now - time < rules.vpaIntervalSeconds) {
      const { pods = 0, inPlace = true } = changes.vpa.get(evidence.vpa.app) ?? {};
      const resized = evidence.review?.outcome.code === 'resized';
      changes.vpa.set(evidence.vpa.app, { time, pods: pods + 1, inPlace: inPlace && resized });
    }
  }
  return changes;
}

function hpaStateOf(entry: HpaEntry, change: HpaGauge['change'], tolerance: HpaGauge['tolerance']): HpaGauge['state'] {
  const { last } = entry;
  if (change) return change.to > change.from ? 'adding' : 'removing';
  if (!runsHpa(entry) || last?.outcome === 'no-target') return 'off';
  if (!last) return 'starting';
  // KEDA itself wakes a workload that it has scaled to zero.
  if (last.outcome === 'disabled') return entry.keda ? 'steady' : 'off';
  if (last.outcome === 'failed' || last.outcome === 'ambiguous') return 'unknown';
  if (last.outcome !== 'computed') return 'steady';
  const { recommendation, desired, hold } = last;
  if (desired >= entry.config.maxReplicas && recommendation > desired) return 'atMax';
  if (hold && Math.max(recommendation, entry.config.minReplicas) !== desired) return 'holding';
  const { ratio, recount, rule } = last.winner;
  const isDoubted = recount !== null && rule !== 'formula' && ratio !== null;
  const couldMove = (ratio ?? 1) > 1 ? desired < entry.config.maxReplicas : desired > entry.config.minReplicas;
  return isDoubted && couldMove && !withinTolerance(ratio, tolerance) ? 'sampling' : 'steady';
}

function hpaTimerOf({ rules, time }: World, { last, dueAt }: HpaEntry, state: HpaGauge['state']): Timer | null {
  if (state === 'off' || dueAt === Infinity) return null;
  const period = rules.hpaSyncSeconds;
  const hold = state === 'holding' && last?.outcome === 'computed' ? last.hold : null;
  if (!hold) return { kind: 'sync', since: Math.min(time, dueAt - period), until: dueAt };
  // The count changes at the first sync after the recommendation has left the window.
  const syncs = Math.max(0, Math.ceil((hold.time + hold.windowSeconds - dueAt) / period));
  return { kind: 'window', since: hold.time, until: dueAt + syncs * period };
}

function hpaGauge(
  world: World,
  { app, replicas, readyPods, fellShortAt }: Workload,
  changes: Changes,
): HpaGauge | null {
  const entry = world.hpa.byApp.get(app)?.[0];
  if (!entry) return null;
  const { last, config } = entry;
  const latest = changes.hpa.get(app);
  // Once all its pods have been Ready, a later gap comes from something else, such as a rollout or a drain.
  const awaitsPods = latest && latest.to > latest.from && readyPods < replicas && fellShortAt <= latest.time;
  const isUnderWay = latest?.to === replicas && (world.time - latest.time < SHORTEST_CHANGE_SECONDS || awaitsPods);
  const change = isUnderWay ? latest : null;
  const tolerance = toleranceOf(config, world.rules.hpaTolerance);
  const state = hpaStateOf(entry, change, tolerance);
  const computed = last?.outcome === 'computed' ? last : null;
  const deciding = last?.outcome === 'failed' ? last.firstFailure : computed?.winner;
  const position = deciding && last && 'readings' in last ? last.readings.indexOf(deciding) : 0;
  return {
    state,
    // The metrics may have been edited since that sync.
    metric: config.metrics[position] ? position : 0,
    tolerance,
    podsRead: computed?.winner.counts?.ready ?? null,
    recommendation: computed?.recommendation ?? null,
    change,
    timer: hpaTimerOf(world, entry, state),
  };
}

function averageRequest({ traffic }: Workload, container: string, resource: VpaResource): number {
  let [total, count] = [0, 0];
  for (const { shape, pods } of traffic.cohorts) {
    total += pods * (sizesOf(shape.spec).find(({ name }) => name === container)?.requests[resource] ?? 0);
    count += pods;
  }
  return total / Math.max(1, count);
}

const distanceOf = ({ request, target }: VpaReading): number =>
  Math.abs(request - target) / Math.max(1, request, target);

function vpaReadingOf({ recommendation }: VpaEntry, workload: Workload): VpaReading | null {
  const name = servingNameOf(workload);
  const found = recommendation.find(({ containerName }) => containerName === name) ?? recommendation[0];
  let furthest: VpaReading | null = null;
  for (const resource of VPA_RESOURCES) {
    const target = found?.target[resource];
    if (!found || target === undefined) continue;
    const reading = {
      resource,
      request: averageRequest(workload, found.containerName, resource),
      target,
      lowerBound: found.lowerBound[resource] ?? target,
      upperBound: found.confidence ? (found.upperBound[resource] ?? null) : null,
    };
    if (!furthest || distanceOf(reading) > distanceOf(furthest)) furthest = reading;
  }
  return furthest;
}

const VPA_STATES: Partial<Record<string, VpaGauge['state']>> = {
  due: 'waiting',
  tolerance: 'waiting',
  'awaiting-room': 'waiting',
  'resize-deferred': 'waiting',
  'too-few-replicas': 'blocked',
  'disruption-budget': 'blocked',
};

function vpaStateOf({ recommendation, config, lastRecorded }: VpaEntry): VpaGauge['state'] {
  if (recommendation.length === 0) return 'learning';
  if (!updatesRunningPods(config)) return 'advising';
  // The key begins with the outcome of the last pass. Reviewing every pod again would be too slow for each frame.
  return VPA_STATES[lastRecorded?.split(' ')[0] ?? ''] ?? 'steady';
}

function vpaGauge(world: World, workload: Workload, changes: Changes): VpaGauge | null {
  const entry = world.vpa.byApp.get(workload.app);
  if (!entry) return null;
  const change = changes.vpa.get(workload.app) ?? null;
  const until = world.vpa.dueAt;
  return {
    state: change ? 'updating' : vpaStateOf(entry),
    mode: entry.config.mode,
    reading: vpaReadingOf(entry, workload),
    change,
    timer: { kind: 'pass', since: Math.min(world.time, until - world.rules.vpaIntervalSeconds), until },
  };
}

function countCrashing({ pods, readyPods }: Workload): number {
  let crashing = 0;
  if (readyPods < pods.size) for (const pod of pods) if (podStatus(pod) === 'crashing') crashing++;
  return crashing;
}

export function viewAppGauges(world: World): Map<string, AppGauges> {
  const changes = recentChanges(world);
  const gauges = new Map<string, AppGauges>();
  for (const workload of world.workloads.values()) {
    if (workload.system) continue;
    gauges.set(workload.app, {
      hpa: hpaGauge(world, workload, changes),
      vpa: vpaGauge(world, workload, changes),
      crashingPods: countCrashing(workload),
    });
  }
  return gauges;
}
