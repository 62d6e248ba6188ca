import type { NodeGroup } from './host';
import type { Scan } from './scan';

export type FailureCause = 'stockout' | 'timeout';

export interface Backoff {
  cause: FailureCause;
  failedAt: number;
  seconds: number;
}

export const backoffEnd = ({ failedAt, seconds }: Backoff): number => failedAt + seconds;

function lengthAfter({ clock, options }: Scan, earlier: Backoff | undefined): number {
  if (!earlier || clock.passed(earlier.failedAt + options.caBackoffResetSeconds)) return options.caBackoffSeconds;
  // Failures of requests that were made together count as one.
  if (!clock.passed(backoffEnd(earlier))) return earlier.seconds;
  return Math.min(2 * earlier.seconds, options.caMaxBackoffSeconds);
}

export function backOff(scan: Scan, group: NodeGroup, cause: FailureCause): Backoff {
  const { backoffs } = scan.memory;
  for (const [scope, { failedAt }] of backoffs) {
    if (scan.clock.now > failedAt + scan.options.caBackoffResetSeconds) backoffs.delete(scope);
  }
  const start = (scope: string): Backoff => {
    const backoff = { cause, failedAt: scan.clock.now, seconds: lengthAfter(scan, backoffs.get(scope)) };
    backoffs.set(scope, backoff);
    return backoff;
  };
  const own = start(group.id);
  const wider = group.widerBackoff && start(group.widerBackoff.causes);
  return wider && wider.seconds > own.seconds ? wider : own;
}

/** The one that lasts longest, if the group is backed off. */
export function activeBackoff(
  { clock, memory }: Pick<Scan, 'clock' | 'memory'>,
  group: NodeGroup,
): Backoff | undefined {
  return [group.id, ...(group.widerBackoff?.heeds ?? [])]
    .flatMap((scope) => memory.backoffs.get(scope) ?? [])
    .filter((backoff) => !clock.passed(backoffEnd(backoff)))
    .sort((a, b) => backoffEnd(b) - backoffEnd(a))[0];
}
