import { isFields } from '../../../../kube/schema/plain-data';
import { z } from '../../../../kube/schema/zod';
import type { Action } from '../../../../scenario/actions';
import type { Challenge } from '../../../../scenario/lesson/challenge';
import type { Lesson, Step } from '../../../../scenario/lesson/lesson';
import { useSaveState } from '../../../files/session/autosave';
import { draftKey } from '../../../files/session/drafts';
import { readRecord, SHARED_AREA, TAB_AREA, writeRecord, writeText } from '../../../state/storage';
import { usePlayground } from '../../../state/store';
import { holdsSecret, type Draft } from './draft';

const typed = z.string();
// These are only compared with the timeline's. What is kept is checked when it is published.
const actions = z.array(z.custom<Action>(isFields));
const draftSchema: z.ZodType<Draft> = z.object({
  kind: z.enum(['lesson', 'challenge']),
  title: typed,
  intro: typed,
  notes: z.array(
    z.object({
      at: typed,
      text: typed,
      point: typed,
      watch: typed,
      say: typed.optional(),
      ask: typed.optional(),
      task: actions.optional(),
      kept: z.custom<Step>(isFields).optional(),
    }),
  ),
  from: typed,
  end: typed,
  served: typed,
  latencyMs: typed,
  cost: typed,
  hints: typed,
  lockPools: z.boolean(),
  inProblem: actions,
  explain: typed,
  pagedAt: typed.optional(),
  keptLesson: z.custom<Lesson>(isFields).optional(),
  keptChallenge: z.custom<Challenge>(isFields).optional(),
});

/** Session storage is safe from other tabs, and local storage outlasts the tab. */
const AREAS = [TAB_AREA, SHARED_AREA];

/** The fallback for when storage is blocked or full. */
let latest: { draft: Draft; opened: number; isStored: boolean } | null = null;

const ownKey = (): string => draftKey('lesson', useSaveState.getState().draftOwner);

/** The author's draft for the open scenario. */
export function readAuthorDraft(): Draft | null {
  if (latest?.opened === usePlayground.getState().opened) return latest.draft;
  const stored = AREAS.map((area) => readRecord(area, ownKey(), draftSchema)).find((reading) => reading.ok);
  return stored?.record ?? null;
}

export function keepAuthorDraft(draft: Draft): void {
  const record = JSON.parse(
    JSON.stringify(draft, (_key, value: unknown) => (typeof value === 'string' && holdsSecret(value) ? '' : value)),
  ) as object;
  const failures = AREAS.map((area) => writeText(area, ownKey(), null) ?? writeRecord(area, ownKey(), record));
  latest = { draft, opened: usePlayground.getState().opened, isStored: failures.includes(null) };
}

addEventListener('beforeunload', (event) => latest?.isStored === false && event.preventDefault());
