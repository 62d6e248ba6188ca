import type { Decision, Finding } from '../../../engine/history/decision';

/**
 * While an HPA waits for its new pods, its syncs only keep the count. The sync that set the count says where it comes
 * from.
 */
export function findRescale({ evidence, time }: Finding, decisions: Decision[]): Decision | undefined {
  if (evidence.kind !== 'hpa.sync') return undefined;
  const { sync, hpa } = evidence;
  if (sync.outcome !== 'computed' || sync.desired !== sync.current || !sync.winner.recount || sync.hold)
    return undefined;
  const last = decisions.findLast(
    (made) => made.acted && made.time <= time && made.subject.name === hpa.app && made.evidence.kind === 'hpa.sync',
  );
  // Decisions that were folded into it have other figures.
  if (last?.evidence.kind !== 'hpa.sync' || last.count > 1) return undefined;
  return last.evidence.sync.outcome === 'computed' && last.evidence.sync.desired === sync.desired ? last : undefined;
}
