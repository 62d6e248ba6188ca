import { MINUTE } from '../../kube/duration';
import type { Backoff, BackoffContext, FailureCause } from './backoff';
import type { NodeGroup } from './host';
import type { Scan } from './scan';

// After a stockout, a ComputeClass leaves out that priority in that zone, so that it gets to the next one.
// After a quota error it leaves it out in every zone.

const SUSPENSION_SECONDS = 5 * MINUTE;

/** One timer serves the whole class. Each failure restarts it, so that the search can reach the end of the list. */
export interface Suspension extends Backoff {
  places: readonly string[];
}

const placeOf = ({ computeClass, zone }: NodeGroup, cause: FailureCause): string =>
  `${computeClass?.rule} ${cause === 'quota' ? '' : zone}`;

function runningSuspension({ memory, clock }: Pick<Scan, 'memory' | 'clock'>, name: string): Suspension | undefined {
  const suspension = memory.suspensions.get(name);
  return suspension && !clock.passed(suspension.failedAt + suspension.seconds) ? suspension : undefined;
}

export function suspendPriority(scan: BackoffContext, group: NodeGroup, cause: FailureCause): void {
  if (!group.computeClass?.suspendable) return;
  const { name } = group.computeClass;
  const places = [...new Set([...(runningSuspension(scan, name)?.places ?? []), placeOf(group, cause)])];
  scan.memory.suspensions.set(name, {
    cause,
    failedAt: scan.clock.now,
    seconds: SUSPENSION_SECONDS,
    places,
  });
}

export function suspensionsOf(scan: Pick<Scan, 'memory' | 'clock'>, group: NodeGroup): Suspension[] {
  const suspension = group.computeClass && runningSuspension(scan, group.computeClass.name);
  if (!suspension) return [];
  const cause = (['quota', 'stockout'] as const).find((each) => suspension.places.includes(placeOf(group, each)));
  return cause ? [{ ...suspension, cause }] : [];
}
