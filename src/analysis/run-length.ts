import { HOUR, MINUTE } from '../kube/duration';
import { LIMITS } from '../kube/schema/limits';
import type { Scenario } from '../scenario/scenario';

/** The month of Google's price lists. */
export const MONTH_SECONDS = 730 * HOUR;

/** Long enough for a scale-up and the scale-down after it. */
const AFTERMATH_SECONDS = 20 * MINUTE;
const STEP_SECONDS = 5 * MINUTE;

/** The scenario's duration, or longer if that is needed to see what the user's last action led to. */
export function naturalLength({ duration, timeline }: Scenario): number {
  const last = timeline.findLast(({ by }) => by === 'user');
  const needed = last ? Math.ceil((last.at + AFTERMATH_SECONDS) / STEP_SECONDS) * STEP_SECONDS : 0;
  return Math.min(LIMITS.seconds, Math.max(duration, needed));
}
