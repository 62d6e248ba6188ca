import type { World } from '../cluster/world';
import type { Decision, Finding } from './decision';
import { copySeries, createSeriesLog, type SeriesLog } from './series-log';

export interface KubeEvent {
  time: number;
  type: 'Normal' | 'Warning';
  reason: string;
  /** As kubectl names it: `pod/web-7d9c4-1`, `horizontalpodautoscaler/web`, `node/default-pool-1`. */
  object: string;
  /** Absent for nodes and other cluster-wide objects. */
  namespace?: string;
  message: string;
}

type Channel = Pick<Finding, 'controller' | 'subject'>;

/** The latest decision of one controller about one subject, which a repeat is folded into. */
interface Foldable extends Channel {
  id: number;
  foldKey: string;
}

/** What has happened so far. Controllers only write to it, so its limit cannot change a run. */
export interface History {
  /** The most entries that each list keeps; the oldest go first. */
  readonly limit: number;
  readonly decisions: Decision[];
  readonly events: KubeEvent[];
  /** GKE's cluster-autoscaler-visibility `jsonPayload` entries. */
  readonly visibility: { time: number; payload: object }[];
  readonly series: SeriesLog;
  /** By the subject's name. The lists are replaced, never edited in place. */
  readonly latest: Map<string, readonly Foldable[]>;
  decisionsMade: number;
}

export function createHistory(limit: number): History {
  return {
    limit,
    decisions: [],
    events: [],
    visibility: [],
    series: createSeriesLog(),
    latest: new Map(),
    decisionsMade: 0,
  };
}

/** Entries are never edited, so a copy can share them. */
export function copyHistory(history: History): History {
  return {
    limit: history.limit,
    decisions: [...history.decisions],
    events: [...history.events],
    visibility: [...history.visibility],
    series: copySeries(history.series),
    latest: new Map(history.latest),
    decisionsMade: history.decisionsMade,
  };
}

/** Returns whether old entries were dropped. */
function append<Entry>(list: Entry[], entry: Entry, limit: number): boolean {
  if (list.push(entry) <= limit) return false;
  list.splice(0, Math.ceil(limit / 4));
  return true;
}

const positionOf = ({ decisions }: History, id: number): number => id - (decisions[0]?.id ?? 0);

const isSameChannel = (a: Channel, b: Channel): boolean =>
  a.controller === b.controller && a.subject.kind === b.subject.kind;

function setLatest({ latest }: History, name: string, entries: readonly Foldable[]): void {
  if (entries.length > 0) latest.set(name, entries);
  else latest.delete(name);
}

/**
 * Increments the previous decision's count if it had this `foldKey`, so that the controller can skip building evidence.
 */
export function foldDecision(world: World, about: Channel, foldKey?: string): boolean {
  const { history, time } = world;
  const previous = history.latest.get(about.subject.name)?.find((entry) => isSameChannel(entry, about));
  if (!previous || previous.foldKey !== foldKey) return false;
  const position = positionOf(history, previous.id);
  const first = history.decisions[position];
  if (!first) return false;
  // Fields are listed because a spread would be the slowest part of an idle HPA's sync.
  const { controller, subject, reason, acted, evidence, id, count } = first;
  history.decisions[position] = {
    controller,
    subject,
    reason,
    acted,
    evidence,
    time: first.time,
    id,
    lastTime: time,
    count: count + 1,
  };
  return true;
}

/**
 * Adds a finding to the feed. If the same controller's previous decision about the same subject had the same
 * `foldKey`, that one is counted again instead.
 */
export function recordDecision(world: World, finding: Omit<Finding, 'time'>, foldKey?: string): void {
  const { history, time } = world;
  if (foldDecision(world, finding, foldKey)) return;
  const id = history.decisionsMade++;
  const { controller, subject, reason, acted, evidence } = finding;
  const others = history.latest.get(subject.name)?.filter((entry) => !isSameChannel(entry, finding)) ?? [];
  setLatest(history, subject.name, foldKey === undefined ? others : [...others, { controller, subject, id, foldKey }]);
  const decision = { controller, subject, reason, acted, evidence, time, id, lastTime: time, count: 1 };
  if (!append(history.decisions, decision, history.limit)) return;
  const isKept = (entry: Foldable): boolean => positionOf(history, entry.id) >= 0;
  for (const [name, entries] of history.latest) setLatest(history, name, entries.filter(isKept));
}

export function recordEvent(world: World, event: Omit<KubeEvent, 'time'>): void {
  const { time, history } = world;
  const { type, reason, object, namespace, message } = event;
  const entry =
    namespace === undefined
      ? { time, type, reason, object, message }
      : { time, type, reason, object, namespace, message };
  append(history.events, entry, history.limit);
}

export function recordVisibility(world: World, payload: object): void {
  append(world.history.visibility, { time: world.time, payload }, world.history.limit);
}

export function retractLastDecision({ history }: World): void {
  history.decisions.pop();
  history.decisionsMade--;
}
