import { counted } from './common';

export const timeline = {
  label: 'Moment shown',
  backToLatest: 'Back to latest',
  jumping: (to: string): string => `Going to ${to}`,
  cancel: 'Cancel',
  action: (time: string, description: string): string => `Action at ${time}: ${description}`,
  actions: (count: number, time: string): string => `${counted(count, 'action')} from ${time}`,
  more: (count: number): string => `and ${counted(count, 'more action')}`,
  scripted: 'Scripted',
  byUser: 'Your action',
  time: 'Time',
  move: 'Move',
  goTo: 'Go to this moment',
  remove: 'Delete action',
  badTime: 'Write a time such as 4:30, 1:15:00 or 2h.',
  dragHint: 'Drag the diamond to move it. The run replays with the change.',
};
