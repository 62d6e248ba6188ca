import { grouped } from '../format';

const whenReady = (count: number, noun: string): string =>
  count === 1 ? `When will the ${noun} be ready?` : grouped`When will the ${count} ${noun}s be ready?`;

export const when = {
  podsReady: (count: number): string => whenReady(count, 'pod'),
  nodesReady: (count: number): string => whenReady(count, 'node'),
  events: {
    restart: 'When will it restart?',
    nodeRemoval: 'When may the node go?',
    caScan: 'When does the CA look next?',
    hpaSync: 'When is the next HPA sync?',
    scaleUp: 'When may pods be added?',
    scaleDown: 'When may pods be removed?',
    kedaPoll: 'When does KEDA poll next?',
    vpaPass: 'When is the next recommendation?',
    vpaUpdate: 'When may a pod be resized?',
  },
  conditions: {
    nodeRemoval: 'The wait starts over if the node is needed.',
    scaleUp: 'The wait starts over if the load falls again.',
    scaleDown: 'The wait starts over if the pods are needed again.',
    vpaUpdate: 'If the recommendation holds, and no budget forbids it.',
  },
  phases: {
    caScan: 'CA scan',
    poolCreation: 'Pool creation',
    nodeBoot: 'Node boot',
    podStart: 'Pod start',
    backOff: 'Back-off',
    unneeded: 'Unneeded for',
    cooldown: 'Cooldown',
    hpaSync: 'HPA sync',
    stabilization: 'Stabilization window',
    kedaPoll: 'Polling interval',
    podAge: 'Age of the pod',
    vpaPass: 'VPA pass',
  },
  at: (time: string): string => `at ${time}`,
  done: (length: string): string => `${length}, done`,
  partOf: (part: string, whole: string): string => `${part} of ${whole}`,
};
