import { formatNumber } from '../format';
import { counted } from './common';

export const why = {
  label: 'Explanation',
  latest: 'Latest decision · select anything to ask why',
  picked: 'Decision',
  kinds: { workload: 'Workload', pod: 'Pod', node: 'Node', pool: 'Node pool', cluster: 'Cluster' },
  clear: 'Clear selection',
  explainNow: 'Explain now',
  goTo: (time: string): string => `Go to ${time}`,
  nothingYet:
    'No autoscaler has acted yet. Raise the load, or select a workload, pod or node to ask why nothing happens.',
  absent: 'It does not exist at this moment. Move along the timeline, or select something else.',
  outcomes: { pass: 'Passed:', hold: 'Held:', note: 'Note:' },
  left: (countdown: string): string => `${countdown} left`,
  until: (time: string): string => `until ${time}`,
  chosen: 'chosen',
  phases: 'Time from spike to capacity',
  inLogs: 'In a real cluster’s logs',
  remedies: 'What would change it',
  apply: 'Apply',
  applyLabel: (remedy: string): string => `Apply: ${remedy}`,
  feed: {
    title: 'Decisions',
    empty: 'Decisions appear here as the run goes on.',
    noMatch: 'No decision matches these filters so far.',
    anyController: 'Anyone',
    anyObject: 'Anything',
    byController: 'Filter by autoscaler',
    byObject: 'Filter by object',
    controllers: { Scheduler: 'Scheduler', User: 'You' },
    actionsOnly: 'Hide decisions to do nothing',
    repeats: (count: number, lastTime: string): string => `${formatNumber(count)} times, last at ${lastTime}`,
    repeatsLater: 'and again later',
    newer: (count: number): string => counted(count, 'newer decision'),
  },
};
