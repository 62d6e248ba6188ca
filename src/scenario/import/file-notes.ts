import type { LinkFailure } from '../link';
import type { Severity } from './notes';

/** Notes on a file or on lines of it, before any object is read. */
export interface FileNoteValues {
  encoding: object;
  'lost-characters': object;
  'no-break-space': object;
  'curly-quotes': object;
  'wide-character': object;
  'terminal-text': { kind: 'command' | 'message' | 'helm'; lines: number };
  'command-failed': object;
  'other-text': { lines: number };
  'empty-file': object;
  unopened: object;
  unrelated: object;
  kustomization: object;
  'plain-kustomization': object;
  chart: object;
  'part-of-chart': object;
  terraform: object;
  link: { engineDiffers: boolean };
  'bad-link': { reason: LinkFailure };
  /** The first few, and how many there are. */
  'unread-files': { files: string[]; count: number };
}

export const FILE_SEVERITIES: Record<keyof FileNoteValues, Severity> = {
  encoding: 'refused',
  'lost-characters': 'warning',
  'no-break-space': 'warning',
  'curly-quotes': 'warning',
  'wide-character': 'warning',
  'terminal-text': 'skipped',
  'command-failed': 'warning',
  'other-text': 'warning',
  'empty-file': 'warning',
  unopened: 'skipped',
  unrelated: 'skipped',
  kustomization: 'refused',
  'plain-kustomization': 'warning',
  chart: 'refused',
  'part-of-chart': 'skipped',
  terraform: 'refused',
  link: 'imported',
  'bad-link': 'refused',
  'unread-files': 'refused',
};
