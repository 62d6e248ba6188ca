import { knob } from '../knob';

export const classControls = {
  edit: 'Priorities and consolidation',
  priorities: knob('Priorities', 'The machines to try, best first. Name a family or a type, not both.'),
  family: knob('Machine family'),
  type: knob('Machine type'),
  minCores: knob('At least', undefined, 'vCPU'),
  capacity: knob('Capacity'),
  score: knob('Score'),
  any: 'any',
  spot: 'Spot',
  onDemand: 'On-demand',
  quota: knob('Out of quota', 'The project’s quota is used up, so the autoscaler tries no other zone.'),
  consolidation: 'Consolidation',
  threshold: knob('Remove below', 'The share of a node that is requested.', '%'),
  delay: knob('Unneeded for', 'Empty fields follow the profile.', 'minutes'),
  usage: 'To put an app on it, choose “Use for an app” in the class’s menu.',
  buffer: {
    row: (name: string): string => `Buffer for ${name}`,
    about: 'Spare room for more pods like those of an app. It holds the larger of the two amounts.',
    replicas: knob('Spare pods'),
    percentage: knob('Share of its pods', undefined, '%'),
    cpu: knob('At most this CPU', 'For all the spare pods together.'),
  },
};
