import type { Decision } from '../engine/history/decision';

/** How the feed differs from the one last sent. Ids are consecutive. */
export interface DecisionDelta {
  firstId: number;
  length: number;
  changed: Decision[];
}

const byId = (decisions: readonly Decision[], id: number): Decision | undefined =>
  decisions[id - (decisions[0]?.id ?? 0)];

/** Null if nothing differs. */
export function diffDecisions(sent: readonly Decision[], now: readonly Decision[]): DecisionDelta | null {
  const changed = now.filter((decision) => byId(sent, decision.id) !== decision);
  if (changed.length === 0 && sent.length === now.length) return null;
  return { firstId: now[0]?.id ?? 0, length: now.length, changed };
}

export function applyDecisionDelta(
  before: readonly Decision[],
  { firstId, length, changed }: DecisionDelta,
): Decision[] {
  // There may be thousands of decisions, so the unchanged ones are copied in one call.
  const offset = firstId - (before[0]?.id ?? 0);
  const after =
    offset >= 0 ? before.slice(offset, offset + length) : [...changed.slice(0, -offset), ...before].slice(0, length);
  for (const decision of changed) after[decision.id - firstId] = decision;
  return after;
}
