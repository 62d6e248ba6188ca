import type { ScaledUp } from '../../../engine/ca-gke/evidence';
import type { Decision } from '../../../engine/history/decision';
import { MINUTE } from '../../../kube/duration';
import { clamp } from '../../../kube/math';
import type { Action } from '../../../scenario/actions';
import type { Catalog } from '../../../text/catalog';
import { inkOf, type Note } from './note';

// The autoscalers' delays, measured between the run's decisions.

type Words = Catalog['stage']['charts']['notes'];

/** A later scale-up is not taken for a reaction to the change of load. */
const LONGEST_REACTION = 10 * MINUTE;
/** Updates this close together are one round. */
const LONGEST_PAUSE = 3 * MINUTE;

const delay = (from: number, to: number, hue: string, label: (seconds: number) => string): Note => ({
  shape: 'delay',
  from,
  to,
  // A long run has thousands, of which few are wide enough to be shown.
  get text() {
    return label(to - from);
  },
  color: inkOf(hue),
});

/** From a node's creation until it is Ready, or is due to be. With `app`, only nodes that were added for its pods. */
export function bootNotes(
  decisions: readonly Decision[],
  horizon: number,
  { app, pool }: { app?: string; pool?: string },
  words: Words,
): Note[] {
  const scaleUps = new Map<string, ScaledUp>();
  const notes: Note[] = [];
  function add(inPool: string, from: number, to: number): void {
    const cause = scaleUps.get(`${inPool} ${from}`);
    if (pool !== undefined && pool !== inPool) return;
    if (app !== undefined && !cause?.helped.some((helped) => helped.app === app)) return;
    notes.push(cause?.newPool ? delay(from, to, 'nap', words.newPool) : delay(from, to, 'ca', words.boot));
  }
  for (const { time, evidence } of decisions) {
    if (evidence.kind === 'ca.scaleUp') {
      scaleUps.set(`${evidence.pool} ${time}`, evidence);
      if (evidence.readyAt > horizon) add(evidence.pool, time, evidence.readyAt);
    } else if (evidence.kind === 'world.node' && evidence.change === 'ready') {
      add(evidence.pool, time - evidence.seconds, time);
    }
  }
  return notes;
}

export const unneededNotes = (decisions: readonly Decision[], pool: string | undefined, words: Words): Note[] =>
  decisions
    .filter(({ acted, controller }) => acted && (controller === 'CA' || controller === 'NAP'))
    .flatMap(({ time, evidence }) =>
      evidence.kind === 'ca.scaleDown' && (pool ?? evidence.pool) === evidence.pool
        ? delay(time - evidence.unneededSeconds, time, 'ca', words.unneeded)
        : [],
    );

type SyncDecision = Decision & { evidence: { kind: 'hpa.sync' } };

const syncsOf = (decisions: readonly Decision[], app: string): SyncDecision[] =>
  decisions.filter((made): made is SyncDecision => made.evidence.kind === 'hpa.sync' && made.evidence.hpa.app === app);

/** The stabilization windows that held a change back, and the one that is holding now. */
export function hpaWaitNotes(decisions: readonly Decision[], horizon: number, app: string, words: Words): Note[] {
  const notes: Note[] = [];
  let held: { since: number; lastTime: number; window: number; direction: number; by: string } | null = null;
  const add = (from: number, to: number, by: string): void =>
    void notes.push(delay(from, to, by, (seconds) => words.waits(by, seconds)));
  let isHolding = false;
  for (const { controller: by, lastTime, evidence } of syncsOf(decisions, app)) {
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
  return notes;
}

/** From a change of load to the HPA's next step, if that step adds pods and the HPA was at rest before. */
export function hpaReactionNotes(
  decisions: readonly Decision[],
  timeline: readonly Action[],
  app: string,
  words: Words,
): Note[] {
  const changes = timeline.filter((action) => 'load' in action && action.load.app === app).map(({ at }) => at);
  if (changes.length === 0) return [];
  const steps = syncsOf(decisions, app).filter(({ evidence: { sync } }) => sync.desired !== sync.current);
  return steps.flatMap(({ controller: by, evidence }, index) => {
    const { time, current, desired, outcome } = evidence.sync;
    const changedAt = changes.findLast((at) => at < time) ?? -Infinity;
    const isFirst = (steps[index - 1]?.time ?? -Infinity) < changedAt;
    return outcome === 'computed' && desired > current && isFirst && time - changedAt <= LONGEST_REACTION
      ? delay(changedAt, time, by, (seconds) => words.reacts(by, seconds))
      : [];
  });
}

/** The first recommendation, and each round of evictions or resizes. */
export function vpaNotes(decisions: readonly Decision[], app: string, words: Words): Note[] {
  const rounds: { from: number; to: number; pods: Set<string>; evicts: boolean; by: string }[] = [];
  let first: Note | null = null;
  for (const { time, acted, controller: by, evidence } of decisions) {
    if (evidence.kind !== 'vpa.recommendation' || evidence.vpa.app !== app) continue;
    first ??= { shape: 'moment', from: time, to: time, text: words.recommends(by), color: inkOf(by) };
    if (!acted) continue;
    const [last, evicts] = [rounds.at(-1), evidence.review?.outcome.code === 'evicted'];
    const pod = evidence.review?.pod ?? '';
    if (last?.evicts === evicts && time - last.to <= LONGEST_PAUSE) {
      last.to = time;
      last.pods.add(pod);
    } else rounds.push({ from: time, to: time, pods: new Set([pod]), evicts, by });
  }
  const updates = rounds.map(({ from, to, pods, evicts, by }): Note => {
    const text = (evicts ? words.evicts : words.resizes)(by, pods.size, to - from);
    return { shape: to > from ? 'delay' : 'moment', from, to, text, color: inkOf(by) };
  });
  // In a long run the oldest decisions are dropped, and the first recommendation with them.
  return first && decisions[0]?.id === 0 ? [...updates, first] : updates;
}

/** The shares of its target between which the app's HPA does nothing, as of its latest decision. */
export function toleranceOf(decisions: readonly Decision[], app: string): [low: number, high: number] | null {
  const { evidence } =
    decisions.findLast((each) => each.evidence.kind === 'hpa.sync' && each.evidence.hpa.app === app) ?? {};
  if (evidence?.kind !== 'hpa.sync') return null;
  const { ownTolerance: own, tolerance } = evidence;
  return own && 'up' in own ? [1 - own.down, 1 + own.up] : [1 - tolerance, 1 + tolerance];
}
