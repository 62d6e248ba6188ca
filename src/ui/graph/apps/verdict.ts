import type { AppGauges } from '../../../engine/views/gauges';
import type { WorkloadView } from '../../../engine/views/views';

/** From the most to the least pressing. */
export const VERDICT_TONES = {
  crashing: 'danger',
  down: 'danger',
  lostNode: 'danger',
  nodeFull: 'danger',
  retryStorm: 'danger',
  uneven: 'danger',
  short: 'danger',
  heldUp: 'danger',
  refused: 'danger',
  jobFailed: 'danger',
  behind: 'warning',
  slow: 'warning',
  waiting: 'warning',
  stalled: 'warning',
  contested: 'warning',
  blind: 'warning',
  rollingOut: 'info',
  starting: 'info',
  catchingUp: 'info',
  updateHeld: 'info',
  oversized: 'info',
  running: 'info',
  done: 'good',
  idle: 'info',
  fine: 'good',
} as const;

export type Verdict = keyof typeof VERDICT_TONES;

export const isTrouble = (verdict: Verdict): boolean => ['danger', 'warning'].includes(VERDICT_TONES[verdict]);

export const SLOW_MS = 1000;
/** Smaller losses come and go with noise. */
const LOSS_THAT_COUNTS = 0.005;
/** The VPA's target is at most this share of the request. */
const OVERSIZED = 0.5;

const OF_LIMIT = { noPods: 'down', lostNode: 'lostNode', nodeCpu: 'nodeFull', sticky: 'uneven' } as Partial<
  Record<string, Verdict>
>;

export const isLosing = (offered: number, served: number): boolean => offered - served > LOSS_THAT_COUNTS * offered;

/** An app whose requests take seconds by nature, such as a model server, is slow only at twice that. */
export const answersSlowly = ({ backlog, offered, latencyMs, waitMs }: WorkloadView): boolean =>
  backlog === null && offered > 0 && latencyMs >= Math.max(SLOW_MS, 2 * waitMs);

export function verdictOf(workload: WorkloadView, gauges: AppGauges | undefined): Verdict {
  const { offered, served, backlog, job, replicas, readyPods, bottleneck } = workload;
  if (gauges?.crashingPods) return 'crashing';
  const losing = isLosing(offered, served);
  const isSlow = answersSlowly(workload);
  if ((losing || isSlow) && bottleneck && bottleneck.where !== 'self') return 'heldUp';
  // Its nodes are full as a rule while more pods are on their way.
  if (losing && backlog === null && bottleneck?.limit === 'nodeCpu' && readyPods < replicas) return 'short';
  if (losing && backlog === null)
    return OF_LIMIT[bottleneck?.limit ?? ''] ?? (bottleneck?.retryStorm ? 'retryStorm' : 'short');
  if (workload.podsRefused) return 'refused';
  if (job?.hasFailed) return 'jobFailed';
  if (losing) return 'behind';
  if (isSlow) return 'slow';
  if (workload.pendingPods > 0) return 'waiting';
  if (workload.stalled) return 'stalled';
  if (workload.contested.length > 0) return 'contested';
  if (gauges?.hpa?.state === 'unknown') return 'blind';
  if (job && replicas + readyPods > 0 && !job.reason) return 'running';
  if (job?.reason) return 'done';
  if (workload.rollingOut && !workload.updateHeld) return 'rollingOut';
  if (readyPods < replicas) return 'starting';
  if (replicas === 0) return 'idle';
  if (backlog !== null && backlog > Math.max(1, offered)) return 'catchingUp';
  if (workload.updateHeld) return 'updateHeld';
  const reading = gauges?.vpa?.reading;
  return reading && reading.target <= OVERSIZED * reading.request ? 'oversized' : 'fine';
}
