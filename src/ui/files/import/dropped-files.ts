import { LIMITS } from '../../../kube/schema/limits';
import { isWorthOpening } from '../../../scenario/import/directories';

/** A file that was picked or dropped, or an entry of a dropped folder. */
export interface GivenFile {
  name: string;
  /** The dropped folder that it was found in. */
  folder?: string;
  /** Null for a file that is listed in the report but not read. */
  open: (() => Promise<File>) | null;
}

export const given = (file: File): GivenFile => ({ name: file.name, open: () => Promise.resolve(file) });

/** `readEntries` returns batches, and an empty batch at the end. */
async function entriesOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    entries.push(...batch);
  }
}

async function walk(directory: FileSystemDirectoryEntry, folder: string, files: GivenFile[]): Promise<void> {
  const entries = await entriesOf(directory).catch((error: unknown) => {
    // Reported like any other unreadable file.
    files.push({ name: directory.fullPath.slice(1), folder, open: () => Promise.reject(error) });
    return [];
  });
  for (const entry of entries) {
    // One file over the limit is enough to trigger the refusal.
    if (files.length > LIMITS.objects) return;
    const name = entry.fullPath.slice(1);
    if (!isWorthOpening(entry.name, entry.isDirectory)) files.push({ name, folder, open: null });
    else if (entry.isDirectory) await walk(entry as FileSystemDirectoryEntry, folder, files);
    else {
      const open = (): Promise<File> =>
        new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push({ name, folder, open });
    }
  }
}

export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  // The browser empties `items` once the event's handler returns.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: GivenFile[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, entry.name, files);
    else if (file) files.push(given(file));
  }
  return files;
}
