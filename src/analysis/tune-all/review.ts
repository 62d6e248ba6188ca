import { pickBy } from 'es-toolkit';
import { LIMITS } from '../../kube/schema/limits';
import { z } from '../../kube/schema/zod';
import { canonicalJson } from '../../scenario/canonical-json';
import { encodeLink, packLink, unpackLink } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { CHANGE_KINDS, SETTINGS } from './edits';

// A report's link is `r=REVIEW&s=TODAY`. The second part is an ordinary link, from which the first can be worked out again.

const kind = z.enum(CHANGE_KINDS);
const figure = z.number().nullable();
const test = z
  .object({ servedPercent: z.number(), failedApps: z.array(z.string()), servedByApp: z.record(z.string(), z.number()) })
  .nullable();
const stress = z.object({ fit: test, spike: test, zone: test, reclaim: test });

const answerSchema = z.object({
  monthlyCost: z.object({ before: z.number(), after: z.number() }),
  changes: z.array(
    z.object({
      step: z.number(),
      kinds: z.array(kind),
      edits: z.array(z.object({ name: z.string(), setting: z.enum(SETTINGS), from: z.string(), to: z.string() })),
      monthlySaving: z.number(),
      risk: z.enum(['low', 'medium', 'high']),
      stress,
    }),
  ),
  rejected: z.array(
    z.object({ kind, reason: z.enum(['goal', 'stress', 'cost', 'conflict', 'nothing']), monthlyCost: figure }),
  ),
  stressToday: stress,
  unmet: z.array(z.object({ series: z.string(), summary: z.string() }).partial()),
  unmeasured: z.array(z.string()),
  hasOneZone: z.boolean(),
  assumedPools: z.array(z.string()),
  evidence: z.array(
    z.object({
      app: z.string(),
      cpuPerRequestMs: figure,
      rangeMs: z.tuple([z.number(), z.number()]).nullable(),
      replicasMeanError: figure,
      cpuErrorPercent: figure,
    }),
  ),
});

/** A tuning without its scenario. */
export type Answer = z.infer<typeof answerSchema>;

export const reviewSchema = z.object({
  name: z.string(),
  seconds: z.number(),
  /** Today's. Autopilot has none. */
  pools: z.array(z.object({ name: z.string(), machineType: z.string() })),
  skipped: z.array(kind),
  /** Today's settings differ from those that were imported. */
  hasOwnChanges: z.boolean(),
  answer: answerSchema,
});

export type Review = z.infer<typeof reviewSchema>;

export const answerOf = (tuning: Answer): Answer => answerSchema.parse(tuning);

export const isSameAnswer = (first: Answer, second: Answer): boolean =>
  canonicalJson(answerOf(first)) === canonicalJson(answerOf(second));

/** The link to today's scenario, with only the measurements that the report uses. */
export function encodeToday(today: Scenario, origin: Scenario | null): string {
  const measured = today.measured && pickBy(today.measured, (_, name) => /^(?:replicas|cpuUsed)\//.test(name));
  return encodeLink({ scenario: { ...today, measured: measured as Scenario['measured'] }, time: 0, origin });
}

/** The URL's fragment, without its `#`. `today` is from `encodeToday`. */
export const encodeReview = (review: Review, today: string): string =>
  `${packLink(JSON.stringify(review), 'r')}&${today}`;

export function decodeReview(link: string): Review | null {
  const unpacked = unpackLink(link, LIMITS.linkBytes, 'r');
  return (unpacked.ok && reviewSchema.safeParse(unpacked.content).data) || null;
}
