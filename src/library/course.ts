/** In teaching order. An id is part of a public link, so it never changes. */
export const COURSE = {
  lesson: [
    'five-autoscalers',
    'hpa-formula',
    'hpa-metrics',
    'hpa-behavior',
    'vpa-advice',
    'vpa-evicts',
    'vpa-on-gke',
    'both-ways',
    'ca-scale-up',
    'ca-scale-down',
    'ca-drain',
    'tiny-nodes',
    'large-cluster',
    'nap-pools',
    'nap-limits',
    'affinity-and-toleration',
    'then-and-now',
  ],
  challenge: [
    'blind-hpa',
    'stuck-at-five',
    'pinned-nodes',
    'hidden-ceiling',
    'no-pool-for-maps',
    'runaway-rollout',
    'one-zone',
    'spare-room',
  ],
};

export type CourseKind = keyof typeof COURSE;

const FILES = import.meta.glob<string>('./{lessons,challenges}/*.yaml', { query: '?raw', import: 'default' });

export function loadCourseFile(kind: CourseKind, id: string): Promise<string> {
  return FILES[`./${kind}s/${id}.yaml`]?.() ?? Promise.reject(new Error(`The library has no ${kind} ${id}`));
}
