import type { InputFile } from './documents';
import { noteAt, type ImportNote, type Remark } from './notes';

/** Web pages and chat programs add these, and files that were joined with `cat` have a U+FEFF each. */
const ZERO_WIDTH = /[\u200B\u2060\uFEFF]/g;
// oxlint-disable-next-line no-control-regex
const TERMINAL_CODE = /\u001B\[[\d;?]{0,40}[A-Za-z]/g;

/** The input of every reader: text with `\n` line ends and no invisible characters. */
export function plainText(file: InputFile): InputFile {
  return { ...file, text: file.text.replace(ZERO_WIDTH, '').replace(TERMINAL_CODE, '').replace(/\r\n?/g, '\n') };
}

/** No note for an offset of -1. */
export function noteAtOffset({ name, text }: InputFile, offset: number, remark: Remark): ImportNote[] {
  if (offset < 0) return [];
  let line = 1;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return [noteAt({ file: name, line, object: null }, remark)];
}

/**
 * Notes for a file in another encoding. A table is refused, since its units and dates may be among the lost characters.
 * The simulated fields of a manifest are ASCII, so a manifest is still read.
 */
export function encodingNotes(file: InputFile, holdsObjects: boolean): ImportNote[] {
  const { text } = file;
  if (!text.includes('\0') && !text.includes('\uFFFD')) return [];
  return holdsObjects && !text.includes('\0')
    ? noteAtOffset(file, text.search(/^[^#\n]*\uFFFD/m), { code: 'lost-characters', values: {} })
    : noteAtOffset(file, text.indexOf(text.includes('\0') ? '\0' : '\uFFFD'), { code: 'encoding', values: {} });
}
