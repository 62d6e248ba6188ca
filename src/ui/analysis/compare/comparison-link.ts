import type { ComparisonOptions } from '../../../analysis/compare';
import { LIMITS } from '../../../kube/schema/limits';
import { decodeLink, encodeLink, type LinkFailure } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';

// `c=1.SECONDS.LATENCY.TRAFFIC.FROM_START&s=CURRENT&b=BASELINE`, where both runs are ordinary links. The options come
// first so that a link which is cut off anywhere is still known to be a comparison.

const FORMAT = 1;
const OPTIONS = /(?:^|[#&])c=(\d+)\.([^&]*)/;
const FORMAT_1 = /^(\d{1,9})\.(\d{1,15})\.(\w+)\.([01])$/;
const BASELINE = /&b=([^&]*)/;
const TRAFFIC_CHOICES = ['auto', 'baseline', 'current', 'own'] as const;

export interface PinnedComparison extends Omit<ComparisonOptions, 'seconds'> {
  baseline: Scenario;
  baselineOrigin?: Scenario;
  /** Null to follow the scenarios. */
  seconds: number | null;
}

/** The URL's fragment, without its `#`. */
export function encodeComparison(pinned: PinnedComparison, currentLink?: string): string {
  const { baseline, seconds, latencyGoalMs, traffic, fromStart } = pinned;
  const options = `c=${[FORMAT, seconds ?? 0, latencyGoalMs, traffic, Number(fromStart)].join('.')}`;
  const baselineLink = encodeLink({ scenario: baseline, time: 0, origin: pinned.baselineOrigin }).replace(/^s=/, 'b=');
  return [options, ...(currentLink ? [currentLink] : []), baselineLink].join('&');
}

export const hasComparison = (link: string): boolean => OPTIONS.test(link);

export function decodeComparison(link: string): (PinnedComparison & { ok: true }) | { ok: false; reason: LinkFailure } {
  const [, format, options = ''] = OPTIONS.exec(link) ?? [];
  if (Number(format) > FORMAT) return { ok: false, reason: 'newer' };
  const [, seconds, latencyGoalMs, requested, fromStart] = FORMAT_1.exec(options) ?? [];
  const traffic = TRAFFIC_CHOICES.find((choice) => choice === requested);
  if (!traffic) return { ok: false, reason: 'damaged' };
  if (Number(seconds) > LIMITS.seconds) return { ok: false, reason: 'too-large' };
  const run = decodeLink(`s=${BASELINE.exec(link)?.[1] ?? ''}`);
  if (!run.ok) return run;
  return {
    ok: true,
    baseline: run.scenario,
    baselineOrigin: run.origin ?? undefined,
    seconds: Number(seconds) || null,
    latencyGoalMs: Number(latencyGoalMs),
    traffic,
    fromStart: fromStart === '1',
  };
}
