import { formatNumber } from '../format';
import { knob } from '../knob';
import { counted, span } from './common';
import { details } from './shell-details';
import { sharing } from './shell-sharing';

const top = {
  product: 'Scalescope',
  scenario: (title: string): string => `Scenario: ${title}`,
  loading: 'Loading…',
  examples: 'Examples',
  allExamples: 'All examples…',
  cases: 'Field cases…',
  exampleNotLoaded: 'That example could not be loaded. Check your connection and try again.',
  untitled: 'My cluster',
  restart: 'Restart from 0:00',
  play: 'Play',
  pause: 'Pause',
  next: 'Next decision',
  nextHelp: 'Skip ahead to the next time a controller acts.',
  speed: (speed: string): string => `Speed: ${speed}`,
  shortSpeed: (speed: number | 'max'): string => (speed === 'max' ? 'Max' : `${formatNumber(speed)}×`),
  longSpeed: (speed: number | 'max'): string =>
    speed === 'max'
      ? 'As fast as possible'
      : `${formatNumber(speed)}× · ${speed === 1 ? 'real time' : `${span(speed)} a second`}`,
  undo: 'Undo',
  redo: 'Redo',
  search: 'Find anything or run a command',
  more: 'More',
  theme: 'Theme',
  themes: { system: 'Follow the system', light: 'Light', dark: 'Dark' },
  languageNotLoaded: 'That language could not be loaded. Check your connection, and reload the page.',
};

const goTo = {
  title: 'Go to a moment',
  help: 'Backwards or forwards. The run pauses there.',
  time: knob('Time', 'Such as 12:30, 1:05:00, 90m or 7d.', 'since the start'),
  notATime: (latest: string): string => `Enter a time such as 12:30 or 2h, up to ${latest}.`,
  submit: 'Go',
};

const commands = {
  play: 'Play or pause',
  next: 'Next decision',
  slower: 'Slower',
  faster: 'Faster',
  restart: 'Restart from 0:00',
  undo: 'Undo',
  redo: 'Redo',
  deselect: 'Clear the selection',
  side: 'Fold or unfold the inspector',
  charts: 'Fold or unfold the charts',
  lessons: 'Lessons',
  import: 'Import',
  export: 'Export',
  compare: 'Compare',
  share: 'Share',
  newCluster: 'New empty cluster',
  saved: 'Saved work…',
  download: 'Download as YAML',
  language: '日本語',
  present: 'Present',
  fullScreen: 'Full screen',
  qr: 'Show a QR code of the link',
  glossary: 'Glossary',
  help: 'Keyboard shortcuts',
};

const shortcuts = {
  help: 'They work whenever you are not typing. On a Mac, use ⌘ for Ctrl. Paste manifests anywhere to import them.',
  anywhere: 'Anywhere',
  presenting: 'While presenting',
  graph: {
    title: 'In the graph',
    move: 'Move, or change a load or target',
    select: 'Select',
    menu: 'Open the menu',
    connect: 'Run an app on a pool, or add a call',
  },
  time: {
    title: 'On the timeline or a chart',
    move: 'Move the cursor',
    zoom: 'Zoom in or out',
    enlarge: 'Enlarge the chart',
  },
};

const layout = {
  panels: { graph: 'Cluster view', side: 'Inspector', charts: 'Time and charts' },
  sideTabs: { inspect: 'Inspect', decisions: 'Decisions', yaml: 'YAML', kubectl: 'kubectl' },
  resize: { side: 'Width of the inspector', charts: 'Height of the charts', sheet: 'Height of the sheet' },
  foldSide: 'Fold the inspector',
  unfoldSide: 'Unfold the inspector',
};

const failure = {
  engine: 'The simulation stopped. Your scenario is kept.',
  notLoaded: 'Its script could not be loaded.',
  stuck: 'One simulated second took so long that it had to be cut short.',
  drawing: 'This part could not be drawn. Your scenario is kept.',
  trace: 'Details for a bug report',
  resume: 'Resume',
  fromStart: 'Resume from 0:00',
  retry: 'Try again',
  reload: 'Reload the page',
};

export const shell = {
  close: 'Close',
  dismiss: 'Dismiss',
  understood: 'OK',
  acted: (first: string, others: number): string =>
    others > 0 ? `${first} And ${counted(others, 'more change')}.` : first,
  script: {
    dropped: 'The scenario’s script no longer changes this load.',
    delayed: 'The script’s next change of this load waits until that is over.',
  },
  undoneLater: (clock: string, action: string): string => `Undone at ${clock}: ${action}`,
  redoneLater: (clock: string, action: string): string => `Redone at ${clock}: ${action}`,
  alreadySo: (action: string): string => `${action} Nothing changed: it was already so.`,
  skipped: (length: string): string => `Skipped ${length}, in which no controller acted.`,
  noDecision: (length: string): string =>
    `No controller acts in the next ${length}, so the clock stays here. Change the load or a setting to give one a reason.`,
  dropped: (actions: number): string =>
    `This starts a new future, without your ${counted(actions, 'later action')}. Undo brings the old one back.`,
  command: { title: 'The same on a real cluster', copy: 'Copy', copied: 'Copied', notCopied: 'Select it to copy' },
  top,
  goTo,
  commands,
  shortcuts,
  layout,
  failure,
  details,
  ...sharing,
};
