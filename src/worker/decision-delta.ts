import { partition } from 'es-toolkit';
import type { Decision } from '../engine/history/decision';

/** How the feed differs from the one last sent. Ids are consecutive. */
export interface DecisionDelta {
  firstId: number;
  length: number;
  changed: Decision[];
  /** Decisions that were only counted again. Their evidence, which is most of their size, is not sent again. */
  repeated: Pick<Decision, 'id' | 'lastTime' | 'count'>[];
}

const byId = (decisions: readonly Decision[], id: number): Decision | undefined =>
  decisions[id - (decisions[0]?.id ?? 0)];

const isRepeat = (sent: Decision | undefined, now: Decision): boolean =>
  sent?.evidence === now.evidence &&
  sent.time === now.time &&
  sent.controller === now.controller &&
  sent.subject === now.subject &&
  sent.reason === now.reason &&
  sent.acted === now.acted;

/** Null if nothing differs. */
export function diffDecisions(sent: readonly Decision[], now: readonly Decision[]): DecisionDelta | null {
  const differing = now.filter((decision) => byId(sent, decision.id) !== decision);
  if (differing.length === 0 && sent.length === now.length) return null;
  const [repeats, changed] = partition(differing, (decision) => isRepeat(byId(sent, decision.id), decision));
  const repeated = repeats.map(({ id, lastTime, count }) => ({ id, lastTime, count }));
  return { firstId: now[0]?.id ?? 0, length: now.length, changed, repeated };
}

/** Adds the next `most` decisions that have not been sent. Null if there are fewer than `least`. */
export function nextDecisions(
  sent: readonly Decision[],
  now: readonly Decision[],
  { least, most }: { least: number; most: number },
): DecisionDelta | null {
  const firstId = sent[0]?.id ?? 0;
  const from = firstId + sent.length - (now[0]?.id ?? 0);
  const changed = from < 0 ? [] : now.slice(from, from + most);
  return changed.length < least ? null : { firstId, length: sent.length + changed.length, changed, repeated: [] };
}

export function applyDecisionDelta(
  before: readonly Decision[],
  { firstId, length, changed, repeated }: DecisionDelta,
): Decision[] {
  // There may be thousands of decisions, so the unchanged ones are copied in one call.
  const offset = firstId - (before[0]?.id ?? 0);
  const after =
    offset >= 0 ? before.slice(offset, offset + length) : [...changed.slice(0, -offset), ...before].slice(0, length);
  for (const repeat of repeated) {
    // A spread would unpack the evidence.
    const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(byId(before, repeat.id))) as Decision;
    after[repeat.id - firstId] = Object.assign(copy, repeat);
  }
  for (const decision of changed) after[decision.id - firstId] = decision;
  return after;
}
