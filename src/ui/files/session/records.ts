import { LIMITS } from '../../../kube/schema/limits';
import { z } from '../../../kube/schema/zod';
import {
  keysOf,
  readRecord,
  readText,
  STORAGE_VERSION,
  writeRecord,
  writeText,
  type Reading,
  type StorageArea,
  type WriteFailure,
} from '../../state/storage';
import { moveText, SAVED_PREFIX, TRASH_PREFIX, writeMakingRoom } from './trash';

// Scenarios are stored in the link format, so links and storage share their validation. A released record version may
// only gain optional fields; fixtures/formats has a sample of each version.

const SESSION_KEY = 'scalescope.session';
const BASELINE_KEY = 'scalescope.baseline';

const run = { version: z.literal(STORAGE_VERSION), link: z.string(), time: z.int().min(0).max(LIMITS.seconds) };
const savedSchema = z.object({ ...run, name: z.string(), savedAt: z.int().min(0).max(8.64e15) });
const entryVersionSchema = z.object({ id: z.string(), savedAt: z.int() });
const sessionSchema = z.object({
  ...run,
  speed: z.union([z.number().min(1).max(LIMITS.seconds), z.literal('max')]),
  playing: z.boolean(),
  entry: entryVersionSchema.nullable(),
  /** Its latest changes could not be written to that entry. */
  unsaved: z.boolean(),
  draftOwner: z.string().optional(),
});

/** One entry of the saved work. Each has a key of its own, so two tabs never write over each other's list. */
export type SavedRecord = Omit<z.infer<typeof savedSchema>, 'version'>;
/** An entry as one tab last saw it. A later `savedAt` in storage means that another tab has changed it. */
export type EntryVersion = z.infer<typeof entryVersionSchema>;
/** What one tab shows, for a reload. */
export type SessionRecord = Omit<z.infer<typeof sessionSchema>, 'version'>;

export type SavedEntry = { id: string } & Reading<SavedRecord>;

export const readSession = (area: StorageArea): Reading<SessionRecord> => readRecord(area, SESSION_KEY, sessionSchema);

export function writeSession(area: StorageArea, record: SessionRecord): WriteFailure | null {
  const failure = writeRecord(area, SESSION_KEY, record);
  // A reload must not go back to an older state as if it were the latest.
  if (failure) writeText(area, SESSION_KEY, null);
  return failure;
}

const baselineSchema = z.object({ version: run.version, link: run.link });

/** The comparison that this tab has pinned. */
export const readBaseline = (area: StorageArea): Reading<{ link: string }> =>
  readRecord(area, BASELINE_KEY, baselineSchema);

export function writeBaseline(area: StorageArea, link: string | null): WriteFailure | null {
  writeText(area, BASELINE_KEY, null);
  return link === null ? null : writeRecord(area, BASELINE_KEY, { link });
}

export const readSaved = (area: StorageArea, id: string): Reading<SavedRecord> =>
  readRecord(area, SAVED_PREFIX + id, savedSchema);

export const writeSaved = (area: StorageArea, id: string, record: SavedRecord): WriteFailure | null =>
  writeMakingRoom(area, () => writeRecord(area, SAVED_PREFIX + id, record));

/** The link in an entry, even if the rest of the entry is damaged. */
export const findSavedLink = (area: StorageArea, id: string): string | undefined =>
  /s=\d+\.[\w.-]+/.exec(readText(area, SAVED_PREFIX + id) ?? '')?.[0];

/** The latest first, and unreadable entries last. */
function listEntries(area: StorageArea, prefix: string): SavedEntry[] {
  const savedAt = (entry: SavedEntry): number => (entry.ok ? entry.record.savedAt : -1);
  return keysOf(area)
    .filter((key) => key.startsWith(prefix))
    .map((key) => ({ id: key.slice(prefix.length), ...readRecord(area, key, savedSchema) }))
    .toSorted((first, second) => savedAt(second) - savedAt(first));
}

export const listSaved = (area: StorageArea): SavedEntry[] => listEntries(area, SAVED_PREFIX);

export const listDeleted = (area: StorageArea): SavedEntry[] => listEntries(area, TRASH_PREFIX);

function numbered(wanted: string, taken: ReadonlySet<string>): string {
  const stem = wanted.replace(/ \(\d+\)$/, '');
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${stem} (${number})`;
  return name;
}

const namesOf = (entries: SavedEntry[]): Set<string> =>
  new Set(entries.flatMap((entry) => (entry.ok ? [entry.record.name] : [])));

/** `wanted`, with a number after it if an entry other than `id` has that name. */
export const unusedName = (area: StorageArea, wanted: string, id?: string): string =>
  numbered(wanted, namesOf(listSaved(area).filter((entry) => entry.id !== id)));

/** Adds a number to duplicate entry names, which the first release allowed. */
export function numberDuplicateNames(area: StorageArea): void {
  const seen = new Set<string>();
  for (const entry of listSaved(area).toReversed()) {
    if (!entry.ok) continue;
    const { id, record } = entry;
    if (seen.has(record.name)) writeSaved(area, id, { ...record, name: unusedName(area, record.name, id) });
    seen.add(record.name);
  }
}

export function restoreDeleted(area: StorageArea, id: string): WriteFailure | null {
  const failure = moveText(area, TRASH_PREFIX + id, SAVED_PREFIX + id);
  numberDuplicateNames(area);
  return failure;
}

export const newSavedId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');
