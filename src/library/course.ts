export type CourseKind = 'lesson' | 'challenge';

export interface CourseItem {
  kind: CourseKind;
  id: string;
}

const lesson = (id: string): CourseItem => ({ kind: 'lesson', id });
const challenge = (id: string): CourseItem => ({ kind: 'challenge', id });

/** In teaching order. An id is part of a public link, so it never changes. */
export const PATHS = {
  start: [lesson('five-autoscalers'), lesson('hpa-formula'), lesson('ca-scale-up')],
  pods: [
    lesson('hpa-metrics'),
    challenge('blind-hpa'),
    lesson('hpa-behavior'),
    challenge('stuck-at-five'),
    lesson('vpa-advice'),
    lesson('vpa-evicts'),
    lesson('vpa-on-gke'),
    lesson('both-ways'),
    challenge('runaway-rollout'),
  ],
  nodes: [
    lesson('ca-scale-down'),
    challenge('pinned-nodes'),
    lesson('ca-drain'),
    lesson('tiny-nodes'),
    lesson('nap-pools'),
    lesson('nap-limits'),
    challenge('hidden-ceiling'),
    lesson('affinity-and-toleration'),
    challenge('no-pool-for-maps'),
  ],
  production: [
    lesson('probe-cascade'),
    lesson('retries'),
    challenge('one-zone'),
    lesson('disks-and-zones'),
    lesson('upgrade-budget'),
    challenge('spare-room'),
    lesson('spot-fallback'),
    lesson('autopilot-bill'),
    lesson('large-cluster'),
    lesson('then-and-now'),
  ],
  onCall: [challenge('spot-is-gone'), challenge('more-pods-more-errors'), challenge('endless-rush')],
};

export type PathId = keyof typeof PATHS;

const ITEMS = Object.values(PATHS).flat();
const idsOf = (kind: CourseKind): string[] => ITEMS.filter((item) => item.kind === kind).map(({ id }) => id);

export const COURSE = { lesson: idsOf('lesson'), challenge: idsOf('challenge') };

export function itemAfter(id: string | undefined): CourseItem | undefined {
  const index = ITEMS.findIndex((item) => item.id === id);
  return index < 0 ? undefined : ITEMS[index + 1];
}
