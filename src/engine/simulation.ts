import type { Action } from '../scenario/actions';
import type { Scenario } from '../scenario/scenario';
import { applyChange } from './actions/apply-action';
import { endFault } from './actions/faults';
import { caching } from './base/caching';
import { nextMultiple } from './base/clock';
import { runClusterAutoscaler } from './ca-gke/controller';
import { continueUpgrade } from './cloud/upgrade';
import { costPerHour } from './cluster/billing';
import { monitorNodes } from './cloud/node-lifecycle';
import { NODE_STEPS } from './cloud/node-trouble';
import { endToleration } from './cluster/taint-eviction';
import { nextTimerAt, takeDueTimers, type TimerEvent } from './cluster/timers';
import { enqueue } from './cluster/work-queue';
import type { World } from './cluster/world';
import { reconcileWorkloads } from './controllers/controller';
import { reconfigureHpas, runHpas } from './hpa/controller';
import { createWorld } from './initial-state';
import { runPodStep } from './kubelet/containers';
import { endMemoryPressure } from './kubelet/memory-pressure';
import { updateTraffic } from './kubelet/usage';
import { retryPendingPods } from './scheduler/controller';
import { publishExternalMetrics, scrapeMetrics } from './traffic/metrics';
import { TRAFFIC_STEP_SECONDS } from './traffic/serving';
import { recordSeries } from './views/sample';
import { syncVolumes } from './volumes/controller';
import { reconfigureVpas, runVpas } from './vpa/controller';
import { learnFromOomKill } from './vpa/usage';

// The clock, and the order in which things happen within a second.

const DEFAULT_HISTORY_LIMIT = 10_000;
// Reactions cause reactions, such as a preempted pod's replacement. After this many rounds they wait for the next
// second.
const MAX_ROUNDS = 20;

function runTimer(world: World, event: TimerEvent): void {
  switch (event.kind) {
    case 'pod':
      if (event.epoch === event.pod.epoch) runPodStep(world, event.pod, event.step);
      return;
    case 'node':
      if (world.nodes.get(event.node.name) === event.node) NODE_STEPS[event.step](world, event.node);
      return;
    case 'tolerationEnds':
      return endToleration(world, event.pod, event.taint);
    case 'memoryPressureEnds':
      return endMemoryPressure(world, event.node);
    case 'nodeMonitor':
      return monitorNodes(world);
    case 'upgrade':
      return continueUpgrade(world, event.pool);
    case 'faultEnds':
      return endFault(world, event.fault);
    case 'wake':
      enqueue(world, event.workload);
  }
}

function runDueTimers(world: World): void {
  for (let due; (due = takeDueTimers(world.timers, world.time));) for (const event of due) runTimer(world, event);
}

const needsScheduling = (world: World): boolean =>
  world.pendingPods.size > 0 && world.seenRevisions.cluster !== world.clusterRevision;

const isUnsettled = (world: World): boolean =>
  world.workQueue.length > 0 ||
  world.nodesChanged ||
  world.seenRevisions.config !== world.configRevision ||
  needsScheduling(world) ||
  nextTimerAt(world.timers) <= world.time;

/** Runs the event-driven controllers until none has work left. */
function settle(world: World): void {
  for (let round = 0; round < MAX_ROUNDS && isUnsettled(world); round++) {
    runDueTimers(world);
    if (world.seenRevisions.config !== world.configRevision) {
      world.seenRevisions.config = world.configRevision;
      reconfigureHpas(world);
      reconfigureVpas(world);
    }
    syncVolumes(world);
    reconcileWorkloads(world);
    // A controller may have removed the pod that had a disk.
    syncVolumes(world);
    if (needsScheduling(world)) {
      world.seenRevisions.cluster = world.clusterRevision;
      retryPendingPods(world);
    }
  }
}

/** Forces every controller to run, even if its inputs are unchanged. */
function markAllStale(world: World): void {
  world.seenRevisions.config = world.seenRevisions.cluster = -1;
  world.nodesChanged = true;
  for (const workload of world.workloads.values()) enqueue(world, workload);
}

function runSecond(world: World): void {
  const { time, rules } = world;
  runDueTimers(world);
  if (time > 0 && time % rules.metricScrapeSeconds === 0) scrapeMetrics(world);
  if (time % rules.externalMetricSeconds === 0) publishExternalMetrics(world);
  if (time >= world.hpa.dueAt) runHpas(world);
  if (time >= world.vpa.dueAt) runVpas(world);
  settle(world);
  if (time >= world.ca.dueAt) runClusterAutoscaler(world);
  settle(world);
  if (!caching.enabled) {
    markAllStale(world);
    settle(world);
  }
  updateTraffic(world, time % TRAFFIC_STEP_SECONDS === 0, learnFromOomKill);
}

/** Each action settles before the next, so one added during a run acts as it will when the run is replayed. */
function applyDueActions(world: World, timeline: readonly Action[]): void {
  for (let action; (action = timeline[world.nextAction]) && action.at <= world.time; world.nextAction++) {
    applyChange(world, action);
    settle(world);
    updateTraffic(world, false, learnFromOomKill);
  }
}

/** The next second in which anything can happen. */
function nextBusySecond(world: World, timeline: readonly Action[]): number {
  const { time, rules } = world;
  if (isUnsettled(world) || !caching.enabled) return time + 1;
  const next = Math.min(
    nextMultiple(time, TRAFFIC_STEP_SECONDS),
    nextMultiple(time, rules.metricScrapeSeconds),
    nextMultiple(time, rules.externalMetricSeconds),
    nextTimerAt(world.timers),
    world.hpa.dueAt,
    world.vpa.dueAt,
    world.ca.dueAt,
    timeline[world.nextAction]?.at ?? Infinity,
  );
  return Math.max(time + 1, Math.ceil(next));
}

/** The scenario at 0:00, with that second's actions applied. */
export function startRun(scenario: Scenario, historyLimit = DEFAULT_HISTORY_LIMIT): World {
  const world = createWorld(scenario, historyLimit);
  runSecond(world);
  applyDueActions(world, scenario.timeline);
  return world;
}

/**
 * Runs to the end of second `until`, or of the first busy second after which `shouldStop` says so.
 * Actions that were added to the timeline for the present second are applied first.
 */
export function advance(world: World, timeline: readonly Action[], until: number, shouldStop?: () => boolean): void {
  applyDueActions(world, timeline);
  while (world.time < until) {
    // A second is sampled when the clock leaves it, because actions can be added to it until then.
    recordSeries(world);
    const busy = nextBusySecond(world, timeline);
    costPerHour(world);
    world.time = Math.min(busy, until);
    if (busy > until) return;
    runSecond(world);
    applyDueActions(world, timeline);
    if (shouldStop?.()) return;
  }
}
