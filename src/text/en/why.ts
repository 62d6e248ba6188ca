import { formatNumber } from '../format';
import { counted, listed } from './common';
import { figures } from './why-figures';
import { when } from './why-when';

export const why = {
  label: 'Explanation',
  latest: 'Latest decision',
  picked: 'Decision',
  close: 'Close the explanation',
  figures,
  when,
  at: (time: string): string => `at ${time}`,
  decidedAt: (time: string): string => `decided at ${time}`,
  earlier: (count: number): string => counted(count, 'earlier decision'),
  clear: 'Clear selection',
  explainNow: 'Explain now',
  goTo: (time: string): string => `Go to ${time}`,
  nothingYet: 'No autoscaler has decided anything yet. Press Play, or select a workload, pod or node to ask about it.',
  absent: 'It does not exist at this moment. Move along the timeline, or select something else.',
  outcomes: { pass: 'Passed:', hold: 'Held:', note: 'Note:' },
  left: (countdown: string): string => `${countdown} left`,
  until: (time: string): string => `until ${time}`,
  chosen: 'chosen',
  phases: 'Time from spike to capacity',
  inLogs: 'In a real cluster’s logs',
  wholeMessage: 'more',
  remedies: 'What would change it',
  apply: 'Apply',
  applyLabel: (remedy: string): string => `Apply: ${remedy}`,
  checkNow: 'Check now',
  applied: 'Applied',
  rollout: {
    deleteStuck: (pods: string[]): string =>
      `Delete ${pods.length > 3 ? counted(pods.length, 'Pending pod') : listed(pods)} too, as a StatefulSet does not update a Pending pod.`,
    oneUnavailable: 'Set maxUnavailable: 1 too, so that the rollout needs no room for an extra pod.',
    nextRun: 'This applies from its next run.',
    deleteJob: 'Then delete its unfinished Job, which keeps the old template and holds up the next run.',
  },
  feed: {
    title: 'Decisions',
    empty: 'Decisions appear here as the run goes on.',
    noMatch: 'No decision matches these filters so far.',
    anyController: 'Anyone',
    anyObject: 'Anything',
    byController: 'Filter by autoscaler',
    byObject: 'Filter by object',
    controllers: { Scheduler: 'Scheduler', User: 'Actions' },
    actionsOnly: 'Hide decisions to do nothing',
    repeats: (count: number, lastTime: string): string => `${formatNumber(count)} times, last at ${lastTime}`,
    repeatsLater: 'Repeats after this moment',
    newer: (count: number): string => counted(count, 'newer decision'),
  },
};
