import type { FileNoteValues } from '../../scenario/import/file-notes';
import { counted, listed } from './common';
import { engineDiffers, linkFailures } from './input-links';

const TERMINAL_TEXTS = { command: 'shell commands', message: "a command's messages", helm: "Helm's status and notes" };

export const fileNotes: { [Code in keyof FileNoteValues]: (values: FileNoteValues[Code]) => string } = {
  encoding: () =>
    'The encoding of this file is not UTF-8. It may be Shift_JIS, Windows-1252 or UTF-16 without a byte-order mark, or not text at all. Save it as UTF-8; in Excel, choose "CSV UTF-8".',
  'lost-characters': () =>
    'The encoding of this file is not UTF-8, so characters of this line were lost. Save it as UTF-8.',
  'no-break-space': () =>
    'No-break spaces, here and after, were read as ordinary spaces. kubectl would not do that, so replace them.',
  'curly-quotes': () =>
    'Curly quotes, here and after, were read as straight quotes. kubectl would take them as part of the value, so replace them.',
  'wide-character': () => 'This line has a full-width colon or an unusual space, which YAML reads as text. Use ASCII.',
  'terminal-text': ({ kind, lines }) => `Skipped ${counted(lines, 'line')} of ${TERMINAL_TEXTS[kind]}.`,
  'command-failed': () => 'A command printed an error here, so some of its output may be missing.',
  'other-text': ({ lines }) =>
    `Skipped ${counted(lines, 'line')} of text that is not a manifest, traffic, or the output of kubectl top pods or gcloud.`,
  'empty-file': () => 'Nothing was found in this file.',
  unopened: () => 'Not read: by its name it holds no manifests, usage or traffic. To have it read, give it by itself.',
  unrelated: () => 'Skipped: it holds no manifests, usage or traffic.',
  kustomization: () =>
    'This is a kustomization, and its changes are not applied here. Run `kubectl kustomize .` in its directory and import its output.',
  'plain-kustomization': () =>
    'This kustomization only lists files, so they are read as they are, listed or not. For exactly its objects, run `kubectl kustomize .` in its directory and import the output.',
  chart: () => 'This is a Helm chart. Run `helm template .` in its directory and import its output.',
  'part-of-chart': () => 'Not read: it is part of a Helm chart.',
  terraform: () =>
    'Terraform’s own files are not read. Import the output of `terraform show -json`, or of `terraform show -json PLANFILE` for a plan.',
  link: (link) => `Read as a share link.${link.engineDiffers ? ` ${engineDiffers}` : ''}`,
  'bad-link': ({ reason }) => linkFailures[reason],
  'unread-files': ({ files, count }) =>
    `${listed(count > files.length ? [...files, `${count - files.length} more`] : files)} could not be read, and a run without ${count > 1 ? 'them' : 'it'} could mislead. Mend ${count > 1 ? 'them, or leave them' : 'it, or leave it'} out.`,
};
