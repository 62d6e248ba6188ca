import { formatNumber } from '../format';
import { knob } from '../knob';
import { counted } from './common';

const share = {
  title: 'Share this run',
  help: (clock: string): string => `The link holds the whole scenario with your actions, and opens paused at ${clock}.`,
  link: knob('Link', 'Nothing is uploaded. It never holds Secret data, ConfigMap data or env values.'),
  hash: knob('Run hash', 'Whoever opens the link and presses Share sees the same hash if their run is identical.'),
  working: 'Working it out…',
  long: (length: number): string =>
    `This link has ${formatNumber(length)} characters, and some chat programs cut long links. The YAML file is safer.`,
  copy: 'Copy link',
  copied: 'Link copied.',
  notCopied: 'The browser refused to copy. Select the link and copy it.',
};

const link = {
  opened: 'Opened the shared run, paused at its moment.',
  reading: 'Opening a large scenario…',
  failed: 'This link cannot be opened',
};

const saved = {
  title: 'Saved work',
  help: 'A scenario is saved in this browser as soon as you change it.',
  none: 'Nothing yet. Change an example or import manifests, and it appears here.',
  when: (savedAt: number, clock: string): string =>
    `${new Date(savedAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })} · at ${clock} of the run`,
  open: 'open',
  name: 'Name',
  save: 'Save',
  copyOf: (name: string): string => `${name} (copy)`,
  rename: (name: string): string => `Rename ${name}`,
  duplicate: (name: string): string => `Duplicate ${name}`,
  delete: (name: string): string => `Delete ${name}`,
  deleted: (name: string): string => `Deleted ${name}.`,
  deletedHelp: 'Deleted work can be brought back until the browser’s storage is needed for other work.',
  deleteForGood: 'Delete for good',
  refused: (problem: string): string => `Nothing was changed, because the scenario would not open again. ${problem}`,
  repair: {
    asText: 'Open as text',
    title: (name: string): string => `Repair “${name}”`,
    help: 'This scenario cannot be opened as it is. Mend the lines listed below it; nothing changes until you open it.',
    open: 'Open',
  },
  unreadableName: 'an unreadable entry',
  newer: 'Saved by a newer version of Scalescope. Reload the page to get it.',
  damaged: 'This entry is damaged and cannot be read.',
  cannotOpen: 'That entry is damaged or from a newer version. It has been left as it is.',
  forked: (name: string): string => `Another tab changed this scenario too. Both are kept: this one is now “${name}”.`,
  sessionUnreadable: 'What this tab showed before could not be read. Your saved work is untouched.',
  notSaved: 'Your changes are not saved.',
  failures: {
    full: 'The browser’s storage is full. Delete some saved work, or download this scenario.',
    blocked: 'This browser blocks storage. Download the scenario or share a link to keep it.',
  },
  unsavedTitle: 'Your changes are not saved',
  unsavedHelp: 'The browser could not store them, so the other scenario was not opened.',
  discard: 'Discard them and open it',
};

const importing = {
  title: 'Import',
  help: 'Paste, drop or pick manifests, a scenario, what kubectl, gcloud and Terraform print, or traffic as CSV.',
  box: 'Manifests',
  placeholder: 'kubectl get deploy,hpa -o yaml',
  pasted: 'pasted text',
  largePaste: 'large paste',
  pick: 'Pick files…',
  privacy: 'Nothing leaves your browser. Secret data, ConfigMap data and env values are never kept.',
  tooLarge: (name: string, megabytes: number): string => `${name} is over the limit of ${megabytes} MB.`,
  unreadable: (name: string): string =>
    `${name} could not be read. Check that it is still there, and that you may open it.`,
  unread: (files: number): string => `${counted(files, 'file')} could not be read.`,
  leaveOut: (files: number): string => `Leave ${files > 1 ? 'them' : 'it'} out`,
  destination: 'Where to put it',
  destinations: { running: 'Add to this cluster', new: 'Start a new cluster' },
  opensScenario: 'This is a whole scenario, so it opens as a new one.',
  nothing: 'Nothing can be imported. Your run is untouched.',
  submit: 'Import',
  severities: {
    refused: 'Refused',
    warning: 'Warnings',
    imported: 'Imported',
    assumed: 'Assumed',
    folded: 'Folded into their owners',
    skipped: 'Skipped',
  },
  more: (count: number): string => `Show more (${formatNumber(count)} left)`,
  done: (objects: number, refused: number, assumes: boolean): string =>
    `Imported ${counted(objects, 'object')}${refused > 0 ? `, with ${counted(refused, 'refusal')}` : ''}.${assumes ? ' Load and usage are assumed.' : ''}`,
  review: 'Review them',
  report: 'Import report',
  reportHelp: 'Manifests hold no load and no usage. Set each workload’s load in the inspector, and its usage here.',
  setUsage: 'Set usage',
};

export const sharing = { share, link, saved, import: importing };
