import { keysOf, readText, writeText, type StorageArea, type WriteFailure } from '../../state/storage';

export const SAVED_PREFIX = 'scalescope.saved.';
/** The same length as `SAVED_PREFIX`, so that an entry can move between the two when storage is full. */
export const TRASH_PREFIX = 'scalescope.trash.';

/** The text is moved as it is, readable or not. */
export function moveText(area: StorageArea, from: string, to: string): WriteFailure | null {
  const text = readText(area, from);
  if (text === null) return null;
  const failure = writeText(area, from, null) ?? writeText(area, to, text);
  if (failure) writeText(area, from, text);
  return failure;
}

export const deleteSaved = (area: StorageArea, id: string): WriteFailure | null =>
  moveText(area, SAVED_PREFIX + id, TRASH_PREFIX + id);

export const deleteForGood = (area: StorageArea, id: string): WriteFailure | null =>
  writeText(area, TRASH_PREFIX + id, null);

/** If a write does not fit, removes deleted work to make room. It is restored if the write still fails. */
export function writeMakingRoom(area: StorageArea, write: () => WriteFailure | null): WriteFailure | null {
  let failure = write();
  if (failure !== 'full') return failure;
  const removed = new Map<string, string | null>();
  for (const key of keysOf(area).filter((each) => each.startsWith(TRASH_PREFIX))) {
    removed.set(key, readText(area, key));
    writeText(area, key, null);
    failure = write();
    if (!failure) break;
  }
  // Restore whatever still fits.
  for (const [key, text] of removed) writeText(area, key, text);
  return failure;
}
