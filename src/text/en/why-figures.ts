import { grouped } from '../format';
import { counted } from './common';

export const figures = {
  whyPods: (count: number): string => `Why ${counted(count, 'pod')}?`,
  whyUnneeded: 'Why is it unneeded?',
  whyRemoved: 'Why does it go?',
  whyStays: 'Why does it stay?',
  measured: (metric: string): string => `${metric.charAt(0).toUpperCase()}${metric.slice(1)} measured`,
  recounted: 'With all pods',
  tolerance: 'Tolerance',
  outside: (low: string, high: string): string => `outside ${low} to ${high}`,
  inside: (low: string, high: string): string => `inside ${low} to ${high}`,
  formula: 'Formula',
  roundedUp: 'Rounded up',
  within: (count: number, min: number, max: number): string => grouped`${count}, within ${min} to ${max}`,
  window: 'Stabilization',
  holds: (count: number): string => grouped`holds ${count}`,
  limits: { TooManyReplicas: 'Maximum', TooFewReplicas: 'Minimum', rate: 'Rate limit' },
  requested: { cpu: 'CPU requested', memory: 'Memory requested', gpu: 'GPUs requested' },
  below: (share: string, threshold: string): string => `${share}, below ${threshold}`,
  atMost: (share: string, threshold: string): string => `${share}, at most ${threshold}`,
  notBelow: (share: string, threshold: string): string => `${share}, not below ${threshold}`,
  ofAllocatable: 'Of allocatable',
  podsToMove: 'Pods to move',
  fitElsewhere: (count: number): string => (count > 0 ? grouped`${count}, with room elsewhere` : 'none'),
  unneededFor: 'Unneeded for',
};
