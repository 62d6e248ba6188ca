import { omit } from 'es-toolkit';
import { canonicalJson } from '../../../scenario/canonical-json';
import type { Challenge } from '../../../scenario/lesson/challenge';
import { lessonSummarySchema } from '../../../scenario/lesson/hand-in';
import type { Lesson } from '../../../scenario/lesson/lesson';
import { checksumOf } from '../../../scenario/link';
import { z } from '../../../kube/schema/zod';
import type { CourseKind } from '../../../library/course';
import { readRecord, writeRecord, writeText, type StorageArea } from '../../state/storage';

const PROGRESS_KEY = 'scalescope.progress';
const CLEARED_KEY = 'scalescope.cleared-progress';

const entrySchema = z.object({
  kind: z.enum(['lesson', 'challenge']),
  id: z.string(),
  /** The step to resume at, counted from 0. */
  step: z.int().min(0),
  done: z.boolean(),
  /** The first choice made at each step of a lesson. */
  guesses: z.record(z.string(), z.int().min(0)).optional(),
  /** What a trainer's table needs of a lesson that is not in the library. */
  lesson: lessonSummarySchema.optional(),
  /** A link to the attempt at a challenge that is handed in. */
  attempt: z.string().optional(),
  /** The worked solution was shown before the challenge was solved. */
  sawSolution: z.boolean().optional(),
});
const progressSchema = z.object({ version: z.literal(1), entries: z.array(entrySchema) });

type Entry = z.infer<typeof entrySchema>;
export type Progress = Omit<Entry, 'kind' | 'id'>;

/** What is not in the library goes by a digest of its text. */
export const progressIdOf = (guide: Lesson | Challenge): string =>
  guide.id ?? `own-${checksumOf(canonicalJson(guide))}`;

export function readProgress(area: StorageArea, kind: CourseKind, id: string | undefined): Progress {
  const entry = allProgress(area).find((each) => each.kind === kind && each.id === id);
  return entry ? omit(entry, ['kind', 'id']) : { step: 0, done: false };
}

export const allProgress = (area: StorageArea): Entry[] => entriesAt(area, PROGRESS_KEY);

/** Does not overwrite a newer version's record. Write failures are ignored, so as not to interrupt a lesson. */
export function noteProgress(area: StorageArea, kind: CourseKind, id: string, change: Partial<Progress>): void {
  const stored = readRecord(area, PROGRESS_KEY, progressSchema);
  if (!stored.ok && stored.reason === 'newer') return;
  const others = stored.ok ? stored.record.entries.filter((entry) => entry.kind !== kind || entry.id !== id) : [];
  const entry = { kind, id, ...readProgress(area, kind, id), ...change };
  writeRecord(area, PROGRESS_KEY, { entries: [...others, entry] });
}

function entriesAt(area: StorageArea, key: string): Entry[] {
  const stored = readRecord(area, key, progressSchema);
  return stored.ok ? stored.record.entries : [];
}

/** Merges the progress at `from` into `to`, keeping whichever is further. */
function moveProgress(area: StorageArea, from: string, to: string): void {
  const target = readRecord(area, to, progressSchema);
  if (!target.ok && target.reason === 'newer') return;
  const joined = new Map<string, Entry>();
  for (const entry of [...entriesAt(area, to), ...entriesAt(area, from)]) {
    const key = `${entry.kind} ${entry.id}`;
    const { step, done, ...kept } = joined.get(key) ?? entry;
    joined.set(key, { ...kept, ...entry, step: Math.max(step, entry.step), done: done || entry.done });
  }
  if (writeRecord(area, to, { entries: [...joined.values()] }) === null) writeText(area, from, null);
}

export const clearProgress = (area: StorageArea): void => moveProgress(area, PROGRESS_KEY, CLEARED_KEY);

export const hasClearedProgress = (area: StorageArea): boolean => entriesAt(area, CLEARED_KEY).length > 0;

export const restoreProgress = (area: StorageArea): void => moveProgress(area, CLEARED_KEY, PROGRESS_KEY);
