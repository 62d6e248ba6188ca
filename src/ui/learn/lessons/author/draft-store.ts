import { isFields } from '../../../../kube/schema/plain-data';
import { z } from '../../../../kube/schema/zod';
import type { Action } from '../../../../scenario/actions';
import { useSaveState } from '../../../files/session/autosave';
import { draftKey } from '../../../files/session/drafts';
import { readRecord, SHARED_AREA, TAB_AREA, writeRecord, writeText } from '../../../state/storage';
import { usePlayground } from '../../../state/store';
import { holdsSecret, type Draft } from './draft';

const typed = z.string();
const draftSchema: z.ZodType<Draft> = z.object({
  kind: z.enum(['lesson', 'challenge']),
  title: typed,
  intro: typed,
  notes: z.array(z.object({ at: typed, text: typed, point: typed, watch: typed })),
  from: typed,
  end: typed,
  served: typed,
  latencyMs: typed,
  cost: typed,
  hints: typed,
  lockPools: z.boolean(),
  // These actions are only compared with the timeline's.
  inProblem: z.array(z.custom<Action>(isFields)),
  explain: typed,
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
