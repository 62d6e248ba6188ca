import { uniqBy } from 'es-toolkit';
import type { ScaledUp } from '../engine/ca-gke/evidence';
import type { Controller, Decision } from '../engine/history/decision';
import { MINUTE } from '../kube/duration';
import { clamp } from '../kube/math';
import type { Action } from '../scenario/actions';

// The autoscalers' delays, measured between the run's decisions, for the charts to mark.

export interface Delay {
  kind: 'boot' | 'newPool' | 'unneeded' | 'waits' | 'reacts' | 'recommends' | 'evicts' | 'resizes';
  by: Controller;
  from: number;
  to: number;
  /** A boot is listed for its pool, and again for each app that it was for. */
  app?: string;
  pool?: string;
  pods?: number;
}

/** A later scale-up is not taken for a reaction to the change of load. */
const LONGEST_REACTION = 10 * MINUTE;
/** Updates this close together are one round. */
const LONGEST_PAUSE = 3 * MINUTE;
/** A long run has thousands of delays. In parts of the axis: the shortest that can be seen, and their least distance. */
const SHORTEST_SHARE = 1 / 500;
const NEAREST_SHARE = 1 / 40;

/** From a node's creation until it is Ready, or is due to be, and how long it was unneeded before it was removed. */
function nodeDelays(decisions: readonly Decision[], horizon: number, apps: string[]): Delay[] {
  const scaleUps = new Map<string, ScaledUp>();
  const delays: Delay[] = [];
  function addBoot(pool: string, from: number, to: number): void {
    const cause = scaleUps.get(`${pool} ${from}`);
    const boot = cause?.newPool ? ({ kind: 'newPool', by: 'NAP' } as const) : ({ kind: 'boot', by: 'CA' } as const);
    delays.push({ ...boot, from, to, pool });
    for (const app of apps)
      if (cause?.helped.some((helped) => helped.app === app)) delays.push({ ...boot, from, to, app });
  }
  for (const { time, acted, evidence } of decisions) {
    if (evidence.kind === 'ca.scaleUp') {
      scaleUps.set(`${evidence.pool} ${time}`, evidence);
      if (evidence.readyAt > horizon) addBoot(evidence.pool, time, evidence.readyAt);
    } else if (evidence.kind === 'world.node' && evidence.change === 'ready') {
      addBoot(evidence.pool, time - evidence.seconds, time);
    } else if (evidence.kind === 'ca.scaleDown' && acted) {
      delays.push({ kind: 'unneeded', by: 'CA', from: time - evidence.unneededSeconds, to: time, pool: evidence.pool });
    }
  }
  return delays;
}

type SyncDecision = Decision & { evidence: { kind: 'hpa.sync' } };

/** The stabilization windows that held a change back, and the one that is holding now. */
function hpaWaits(syncs: SyncDecision[], horizon: number, app: string): Delay[] {
  const delays: Delay[] = [];
  let held: { since: number; lastTime: number; window: number; direction: number; by: Controller } | null = null;
  const add = (from: number, to: number, by: Controller): void =>
    void delays.push({ kind: 'waits', by, from, to, app });
  let isHolding = false;
  for (const { controller: by, lastTime, evidence } of syncs) {
    const { sync, hpa } = evidence;
    const { time, current, desired } = sync;
    // At its minimum or maximum the count would stay without the window too.
    const wanted = sync.outcome === 'computed' ? clamp(sync.recommendation, hpa.minReplicas, hpa.maxReplicas) : current;
    isHolding = false;
    if (desired !== current) {
      const ends = sync.outcome === 'computed' && held?.direction === Math.sign(desired - current);
      // A wait is as long as its window. A change that comes sooner or much later had another cause.
      const from = time - (held?.window ?? 0);
      if (held && ends && held.since <= from && from <= held.lastTime) add(from, time, by);
      held = null;
    } else if (sync.outcome === 'computed' && sync.hold && wanted !== current) {
      const direction = Math.sign(wanted - current);
      held = { since: sync.hold.time, lastTime, window: sync.hold.windowSeconds, direction, by };
      isHolding = true;
    }
  }
  if (held && isHolding && held.since + held.window > horizon) add(held.since, held.since + held.window, held.by);
  return delays;
}

/** From a change of load to the HPA's next step, if that step adds pods and the HPA was at rest before. */
function hpaReactions(syncs: SyncDecision[], timeline: readonly Action[], app: string): Delay[] {
  const changes = timeline.filter((action) => 'load' in action && action.load.app === app).map(({ at }) => at);
  if (changes.length === 0) return [];
  const steps = syncs.filter(({ evidence: { sync } }) => sync.desired !== sync.current);
  return steps.flatMap(({ controller: by, evidence }, index): Delay[] => {
    const { time, current, desired, outcome } = evidence.sync;
    const changedAt = changes.findLast((at) => at < time) ?? -Infinity;
    const isFirst = (steps[index - 1]?.time ?? -Infinity) < changedAt;
    return outcome === 'computed' && desired > current && isFirst && time - changedAt <= LONGEST_REACTION
      ? [{ kind: 'reacts', by, from: changedAt, to: time, app }]
      : [];
  });
}

/** Each round of evictions or resizes, and the first recommendation. */
function vpaDelays(decisions: readonly Decision[], app: string): Delay[] {
  const rounds: Delay[] = [];
  const pods = new Set<string>();
  let first: Delay | null = null;
  for (const { time, acted, controller: by, evidence } of decisions) {
    if (evidence.kind !== 'vpa.recommendation' || evidence.vpa.app !== app) continue;
    first ??= { kind: 'recommends', by, from: time, to: time, app };
    if (!acted) continue;
    const kind = evidence.review?.outcome.code === 'evicted' ? 'evicts' : 'resizes';
    let round = rounds.at(-1);
    if (round?.kind !== kind || time - round.to > LONGEST_PAUSE) {
      round = { kind, by, from: time, to: time, app };
      rounds.push(round);
      pods.clear();
    }
    round.to = time;
    round.pods = pods.add(evidence.review?.pod ?? '').size;
  }
  // In a long run the oldest decisions are dropped, and the first recommendation with them.
  return first && decisions[0]?.id === 0 ? [...rounds, first] : rounds;
}

interface Past {
  decisions: readonly Decision[];
  timeline: readonly Action[];
  horizon: number;
}

/** The delays of the pools and of `apps` that an axis over `range` has room for. */
export function delaysOf(past: Past, apps: string[], range: readonly [number, number] | null): Delay[] {
  const { decisions, timeline, horizon } = past;
  const ofApps = apps.flatMap((app) => {
    const syncs = decisions.filter(
      (made): made is SyncDecision => made.evidence.kind === 'hpa.sync' && made.evidence.hpa.app === app,
    );
    return [...hpaWaits(syncs, horizon, app), ...hpaReactions(syncs, timeline, app), ...vpaDelays(decisions, app)];
  });
  const [start, end] = range ?? [0, horizon];
  const length = Math.max(1, end - start);
  const visible = [...nodeDelays(decisions, horizon, apps), ...ofApps].filter(
    ({ from, to }) => to >= start && from <= end && (to === from || to - from >= SHORTEST_SHARE * length),
  );
  return uniqBy(visible, ({ kind, app, pool, from }) =>
    [kind, app, pool, Math.floor(from / (NEAREST_SHARE * length))].join(),
  );
}
