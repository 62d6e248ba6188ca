import type { FileNoteValues } from '../../scenario/import/file-notes';

export const fileNotes: { [Code in keyof FileNoteValues]: (values: FileNoteValues[Code]) => string } = {
  encoding: () =>
    'The encoding of this file is not UTF-8. It may be Shift_JIS, Windows-1252 or UTF-16 without a byte-order mark, or not text at all. Save it as UTF-8; in Excel, choose "CSV UTF-8".',
  'lost-characters': () =>
    'The encoding of this file is not UTF-8, so characters of this line were lost. Save it as UTF-8.',
};
