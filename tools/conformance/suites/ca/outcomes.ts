import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import type { ScanReport } from '../../../../src/engine/ca/loop';
import { refusalMessages } from '../../../../src/engine/ca/scale-up';
import type { PlaceablePod } from '../../../../src/engine/cluster/placement';
import type { Counts } from './recorded';

/** Recorded figures have six decimals. */
export const isClose = (actual: number, recorded: number): boolean => Math.abs(actual - recorded) <= 0.51e-6;

export function countByWorkload(pods: readonly PlaceablePod[]): Counts {
  const counts: Counts = {};
  for (const { shape } of pods) counts[shape.app] = (counts[shape.app] ?? 0) + 1;
  return counts;
}

/** Empty if every workload fits some group. */
export function noScaleUpOf({ plan }: ScanReport): { noScaleUp?: Record<string, Record<string, string[]>> } {
  const entries = (plan?.unhelped ?? []).map(
    ({ shape, refusals }) =>
      [
        shape.app,
        Object.fromEntries(refusals.map((refusal) => [refusal.group.id, refusalMessages(refusal).sort()])),
      ] as const,
  );
  return entries.length > 0 ? { noScaleUp: Object.fromEntries(entries) } : {};
}

/** The real autoscaler is random in places, so a case lists every outcome that was seen. */
export function assertOneOf(actual: unknown, outcomes: readonly unknown[]): void {
  if (!outcomes.some((outcome) => isDeepStrictEqual(actual, outcome))) assert.deepEqual(actual, outcomes[0]);
}
