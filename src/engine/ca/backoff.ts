import { suspendPriority, suspensionsOf } from './class-backoff';
import type { NodeGroup } from './host';
import type { Scan } from './scan';
import { noteShortage, shortagesOf } from './shortages';

export type FailureCause = 'stockout' | 'quota' | 'timeout';

export interface Backoff {
  cause: FailureCause;
  failedAt: number;
  seconds: number;
}

export type BackoffContext = Pick<Scan, 'clock' | 'memory' | 'options'>;

export const backoffEnd = ({ failedAt, seconds }: Backoff): number => failedAt + seconds;

const scopeOf = ({ id, provisionedAs }: NodeGroup): string => provisionedAs ?? id;

function lengthAfter({ clock, options }: BackoffContext, earlier: Backoff | undefined): number {
  if (!earlier || clock.passed(earlier.failedAt + options.caBackoffResetSeconds)) return options.caBackoffSeconds;
  // Failures of requests that were made together count as one.
  if (!clock.passed(backoffEnd(earlier))) return earlier.seconds;
  return Math.min(2 * earlier.seconds, options.caMaxBackoffSeconds);
}

export function backOff(scan: BackoffContext, group: NodeGroup, cause: FailureCause): Backoff {
  const { backoffs } = scan.memory;
  for (const [scope, { failedAt }] of backoffs) {
    if (scan.clock.now > failedAt + scan.options.caBackoffResetSeconds) backoffs.delete(scope);
  }
  const scope = scopeOf(group);
  const own = { cause, failedAt: scan.clock.now, seconds: lengthAfter(scan, backoffs.get(scope)) };
  backoffs.set(scope, own);
  if (cause !== 'timeout' && group.stock && group.provisionedAs) noteShortage(scan, group.stock, cause);
  if (cause !== 'timeout') suspendPriority(scan, group, cause);
  return activeBackoff(scan, group) ?? own;
}

/** The one that lasts longest, if the group is backed off. */
export function activeBackoff(scan: Pick<Scan, 'clock' | 'memory'>, group: NodeGroup): Backoff | undefined {
  const own = scan.memory.backoffs.get(scopeOf(group));
  return [
    ...(own && !scan.clock.passed(backoffEnd(own)) ? [own] : []),
    ...(group.stock ? shortagesOf(scan, group.stock) : []),
    ...suspensionsOf(scan, group),
  ].sort((a, b) => backoffEnd(b) - backoffEnd(a))[0];
}
