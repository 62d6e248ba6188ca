import { create } from 'zustand';
import { decodeText } from '../../../scenario/import/decode-text';
import { LIMITS } from '../../../scenario/limits';
import type { TrafficChoices } from '../../../scenario/traffic-csv/choices';
import { currentText } from '../../state/text';

export interface TextFile {
  name: string;
  text: string;
}

interface ImportInput {
  text: string;
  files: TextFile[];
  /** About files that could not be read at all. */
  problems: string[];
  /** For traffic, by file. */
  choices: ReadonlyMap<string, TrafficChoices>;
  /** Imported or cancelled, so a paste on the page begins another import. */
  isFinished: boolean;
}

const NO_INPUT: ImportInput = { text: '', files: [], problems: [], choices: new Map(), isFinished: false };
/** A text box with more in it makes the page slow, so such a paste is held as a file. */
export const MOST_EDITABLE_CHARACTERS = 300_000;

/** Outlives the dialog, so neither a failed import nor a slip of the hand loses what was pasted. */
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

async function readFile(file: File): Promise<TextFile | string> {
  const { import: text } = currentText().shell;
  if (file.size > LIMITS.fileBytes) return text.tooLarge(file.name, LIMITS.fileBytes / 1e6);
  try {
    return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
  } catch {
    return text.unreadable(file.name);
  }
}

/** A file that was picked before is replaced, as when it has been mended. */
export async function addImportFiles(picked: File[]): Promise<void> {
  const results = await Promise.all(picked.map(readFile));
  const added = results.filter((result) => typeof result !== 'string');
  useImportInput.setState(({ files }) => ({
    files: [...files.filter(({ name }) => !added.some((file) => file.name === name)), ...added],
    problems: results.filter((result) => typeof result === 'string'),
  }));
}
