import type { Severity } from './notes';

/** Notes on a file or on lines of it, before any object is read. */
export interface FileNoteValues {
  encoding: object;
  'lost-characters': object;
}

export const FILE_SEVERITIES: Record<keyof FileNoteValues, Severity> = {
  encoding: 'refused',
  'lost-characters': 'warning',
};
