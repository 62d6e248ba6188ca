import { HOUR } from '../../kube/duration';
import type { PodSpec } from '../../kube/objects/pod';
import { autopilotVerdict } from '../api/autopilot';
import { caching } from '../base/caching';
import { nextMultiple } from '../base/clock';
import { findFault } from '../cluster/config';
import type { PlaceablePod } from '../cluster/placement';
import type { Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { foldDecision, recordDecision } from '../history/history';
import { metricsAvailable } from '../traffic/metrics';
import { applyRecommendation } from './admission';
import type { Amounts } from './amounts';
import { classMaximum, raiseToAutopilot } from './autopilot';
import { capRecommendation, largestNode } from './ceiling';
import { updatesRunningPods } from './config';
import { findConflict } from './conflict';
import {
  entryInCharge,
  refreshEntries,
  targetOf,
  type NoRecommendationReason,
  type VpaEntry,
  type VpaState,
} from './entries';
import { recommendationFinding, silenceFinding } from './findings';
import { channelOf } from './identity';
import { recommend } from './recommender';
import { isWorkloadAtRest, mostSignificant, reviewWorkload } from './review';
import { createRoomFinder } from './room';
import { updatePods, type Pass } from './updates';
import { forgetOldUsage, learnUsage } from './usage';

export type { VpaState };
export function createVpaState(): VpaState {
  return { dueAt: 0, usage: new Map(), entries: new Map(), byApp: new Map(), roomRequests: [], warnedOf: [] };
}

function refreshRecommendation(world: World, entry: VpaEntry, node: Amounts): void {
  const workload = targetOf(world, entry);
  const stalled = findFault(world, 'stallVpa') !== undefined;
  const aggregates = workload && !stalled ? (world.vpa.usage.get(entry.app)?.aggregates ?? []) : [];
  const recommendation = recommend(aggregates, entry.config, world.rules);
  let silence: NoRecommendationReason | null = null;
  if (recommendation.length === 0) silence = !workload ? 'no-target' : stalled ? 'stalled' : 'no-samples';
  if ((silence === null) !== (entry.silence === null)) entry.providedChangedAt = world.time;
  const verdict = workload ? autopilotVerdict(world, workload) : null;
  entry.caps = workload ? capRecommendation(world, workload, recommendation, classMaximum(verdict) ?? node) : [];
  entry.recommendation = recommendation;
  entry.silence = silence;
  if (workload) raiseToAutopilot(world, workload, entry, verdict);
}

/** An MPA's two halves share a channel in the feed, so folding alone would not suppress repeats. */
function announce(world: World, entry: VpaEntry, key: string, finding: () => Finding): void {
  if (!foldDecision(world, channelOf(entry), key) && entry.lastRecorded !== key) recordDecision(world, finding(), key);
  entry.lastRecorded = key;
}

/** Equal for passes that did nothing for the same cause, with the same target. */
function foldKeyOf({ recommendation }: VpaEntry, cause: string): string {
  const { cpu, memory } = recommendation[0]?.target ?? {};
  return `${cause} ${cpu} ${memory}`;
}

function runUpdater(pass: Pass, entry: VpaEntry, workload: Workload): void {
  const { world } = pass;
  const restingKey = foldKeyOf(entry, 'close-enough');
  const wasAtRest = caching.enabled && entry.lastRecorded === restingKey && updatesRunningPods(entry.config);
  // Without a pod on a node, the review has another outcome.
  if (wasAtRest && workload.readyPods > 0 && isWorkloadAtRest(world, entry, workload)) {
    foldDecision(world, channelOf(entry), restingKey);
    return;
  }
  // At 0:00 the VPA only recommends, so that the run starts without evictions.
  const verdicts = world.time > 0 ? updatePods(pass, entry, workload) : reviewWorkload(world, entry, workload);
  if (!verdicts) {
    entry.lastRecorded = null;
    return;
  }
  const review = mostSignificant(world, entry, verdicts);
  const key = foldKeyOf(entry, review?.outcome.code ?? entry.config.mode);
  announce(world, entry, key, () => recommendationFinding(world, entry, review));
}

function runEntry(pass: Pass, entry: VpaEntry): void {
  const { world } = pass;
  const { silence } = entry;
  const workload = targetOf(world, entry);
  if (silence) {
    entry.obstacles.clear();
    announce(world, entry, silence, () => silenceFinding(world, entry, silence));
  } else if (workload) runUpdater(pass, entry, workload);
}

const describeRequests = (requests: readonly PlaceablePod[]): string =>
  requests.map(({ name, shape }) => `${name} ${shape.requests.cpuMilli} ${shape.requests.memoryBytes}`).join();

export function runVpas(world: World): void {
  const { vpa: state, time, rules } = world;
  state.dueAt = nextMultiple(time, rules.vpaIntervalSeconds);
  if (metricsAvailable(world)) {
    for (const workload of world.workloads.values()) if (!workload.system) learnUsage(world, workload);
  }
  const pass: Pass = { world, findRoom: createRoomFinder(world), roomRequests: [] };
  const node = state.entries.size > 0 ? largestNode(world) : {};
  for (const entry of state.entries.values()) refreshRecommendation(world, entry, node);
  for (const entry of state.byApp.values()) runEntry(pass, entry);
  const hasRequests = pass.roomRequests.length + state.roomRequests.length > 0;
  if (hasRequests && describeRequests(pass.roomRequests) !== describeRequests(state.roomRequests)) {
    state.roomRequests = pass.roomRequests;
    world.clusterRevision++;
  }
  if (time % HOUR < rules.vpaIntervalSeconds) forgetOldUsage(world);
}

/** Also warns, once, about each newly configured conflict with an HPA. */
export function reconfigureVpas(world: World): void {
  refreshEntries(world);
  const state = world.vpa;
  const warned = state.warnedOf;
  state.warnedOf = [];
  for (const app of state.byApp.keys()) {
    const workload = world.workloads.get(app);
    const conflict = workload && findConflict(world, workload);
    if (!conflict) continue;
    const key = `${app} ${conflict.evidence.resources.join()}`;
    state.warnedOf.push(key);
    if (!warned.includes(key)) recordDecision(world, conflict);
  }
}

/** The admission webhook. Returns `spec` itself if nothing changes. */
export function admitPod(world: World, workload: Workload, spec: PodSpec): PodSpec {
  const entry = entryInCharge(world, workload);
  return entry ? applyRecommendation(spec, entry) : spec;
}
