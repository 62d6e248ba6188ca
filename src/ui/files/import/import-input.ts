import { create } from 'zustand';
import { LIMITS } from '../../../kube/schema/limits';
import type { UsageChoices } from '../../../scenario/cluster-import/usage-choices';
import { decodeText } from '../../../scenario/import/decode-text';
import { unopened } from '../../../scenario/import/directories';
import type { InputFile } from '../../../scenario/import/documents';
import type { TrafficChoices } from '../../../scenario/traffic-csv/choices';
import { currentText } from '../../state/text';
import type { GivenFile } from './dropped-files';

export interface TextFile extends InputFile {
  /** The dropped folder that it was found in. */
  folder?: string;
}

interface ImportInput {
  text: string;
  files: TextFile[];
  /** Notes about files that could not be read. */
  problems: string[];
  /** Traffic options, by file. */
  choices: ReadonlyMap<string, TrafficChoices>;
  usageChoices: UsageChoices;
  /** True after import or cancel, so that the next paste starts a new import. */
  isFinished: boolean;
}

const NO_INPUT: ImportInput = {
  text: '',
  files: [],
  problems: [],
  choices: new Map(),
  usageChoices: {},
  isFinished: false,
};
/** A larger paste would make the text box slow, so it is held as a file. */
export const MOST_EDITABLE_CHARACTERS = 300_000;

/** Outlives the dialog, so that a failed import or an accidental close does not lose the input. */
export const useImportInput = create<ImportInput>(() => NO_INPUT);

export const clearImportInput = (): void => useImportInput.setState(NO_INPUT);

export const setImportFinished = (isFinished: boolean): void => useImportInput.setState({ isFinished });

export function chooseForTraffic(file: string, chosen: TrafficChoices): void {
  useImportInput.setState(({ choices }) => ({ choices: new Map(choices).set(file, chosen) }));
}

export function setImportText(text: string): void {
  if (text.length <= MOST_EDITABLE_CHARACTERS) return useImportInput.setState({ text });
  const name = currentText().shell.import.largePaste;
  return useImportInput.setState(({ files }) => ({ text: '', files: [...files, { name, text }] }));
}

export function removeImportFiles(isRemoved: (file: TextFile) => boolean): void {
  useImportInput.setState(({ files }) => ({ files: files.filter((file) => !isRemoved(file)) }));
}

/** Stops at the size limit, which a folder may far exceed. */
async function readFiles(picked: GivenFile[]): Promise<{ added: TextFile[]; problems: string[] }> {
  const { import: text } = currentText().shell;
  const added: TextFile[] = [];
  const problems: string[] = [];
  let size = 0;
  for (const { name, folder, open } of picked) {
    try {
      const file = await open?.();
      if (folder !== undefined) size += file?.size ?? 0;
      if (size > LIMITS.fileBytes)
        return { added: [], problems: [text.tooLarge(folder ?? name, LIMITS.fileBytes / 1e6)] };
      if (!file) added.push({ ...unopened(name), folder });
      else if (file.size > LIMITS.fileBytes) problems.push(text.tooLarge(name, LIMITS.fileBytes / 1e6));
      else {
        const origin = folder === undefined ? {} : ({ folder, found: 'opened' } as const);
        added.push({ name, text: decodeText(new Uint8Array(await file.arrayBuffer())), ...origin });
      }
    } catch {
      problems.push(text.unreadable(name));
    }
  }
  return { added, problems };
}

/** Replaces a file or folder of the same name, such as a corrected version. */
export async function addImportFiles(picked: GivenFile[]): Promise<void> {
  const { added, problems } = await readFiles(picked);
  const replaced = new Set(added.map(({ name, folder }) => folder ?? name));
  useImportInput.setState(({ files }) => ({
    files: [...files.filter(({ name, folder }) => !replaced.has(folder ?? name)), ...added],
    problems,
  }));
}
