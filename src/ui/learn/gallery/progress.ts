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
});
const progressSchema = z.object({ version: z.literal(1), entries: z.array(entrySchema) });

export type Progress = Pick<z.infer<typeof entrySchema>, 'step' | 'done'>;

export function readProgress(area: StorageArea, kind: CourseKind, id: string | undefined): Progress {
  const stored = readRecord(area, PROGRESS_KEY, progressSchema);
  const { step = 0, done = false } =
    (stored.ok && stored.record.entries.find((entry) => entry.kind === kind && entry.id === id)) || {};
  return { step, done };
}

/** Does not overwrite a newer version's record. Write failures are ignored, so as not to interrupt a lesson. */
export function noteProgress(area: StorageArea, kind: CourseKind, id: string, change: Partial<Progress>): void {
  const stored = readRecord(area, PROGRESS_KEY, progressSchema);
  if (!stored.ok && stored.reason === 'newer') return;
  const others = stored.ok ? stored.record.entries.filter((entry) => entry.kind !== kind || entry.id !== id) : [];
  const entry = { kind, id, ...readProgress(area, kind, id), ...change };
  writeRecord(area, PROGRESS_KEY, { entries: [...others, entry] });
}

function entriesAt(area: StorageArea, key: string): z.infer<typeof entrySchema>[] {
  const stored = readRecord(area, key, progressSchema);
  return stored.ok ? stored.record.entries : [];
}

/** Merges the progress at `from` into `to`, keeping whichever is further. */
function moveProgress(area: StorageArea, from: string, to: string): void {
  const target = readRecord(area, to, progressSchema);
  if (!target.ok && target.reason === 'newer') return;
  const joined = new Map<string, z.infer<typeof entrySchema>>();
  for (const entry of [...entriesAt(area, to), ...entriesAt(area, from)]) {
    const key = `${entry.kind} ${entry.id}`;
    const { step, done } = joined.get(key) ?? entry;
    joined.set(key, { ...entry, step: Math.max(step, entry.step), done: done || entry.done });
  }
  if (writeRecord(area, to, { entries: [...joined.values()] }) === null) writeText(area, from, null);
}

export const clearProgress = (area: StorageArea): void => moveProgress(area, PROGRESS_KEY, CLEARED_KEY);

export const hasClearedProgress = (area: StorageArea): boolean => entriesAt(area, CLEARED_KEY).length > 0;

export const restoreProgress = (area: StorageArea): void => moveProgress(area, CLEARED_KEY, PROGRESS_KEY);
