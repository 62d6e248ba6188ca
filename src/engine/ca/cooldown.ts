import type { Activity } from './memory';
import type { CaOptions } from './options';
import type { Scan } from './scan';

export interface Cooldown {
  after: keyof Activity;
  since: number;
  until: number;
}

const DELAYS = [
  ['add', 'caDelayAfterAddSeconds'],
  ['delete', 'caDelayAfterDeleteSeconds'],
] as const satisfies [keyof Activity, keyof CaOptions][];

/** The longest active cooldown, or none if recent activity does not delay scale-down. */
export function cooldownAfter(
  { clock, options }: Pick<Scan, 'clock' | 'options'>,
  activity: Activity | undefined,
): Cooldown | null {
  let longest: Cooldown | null = null;
  for (const [after, delay] of DELAYS) {
    const since = activity?.[after];
    if (since === undefined) continue;
    const until = since + options[delay];
    if (!clock.reached(until) && (!longest || until > longest.until)) longest = { after, since, until };
  }
  return longest;
}
