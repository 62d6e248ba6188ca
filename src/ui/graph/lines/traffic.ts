import type { ClusterView } from '../../../engine/views/views';
import { workloadOf } from '../../state/view-selectors';

/** Per second, along one flow. */
export interface Traffic {
  rate: number;
  failed: number;
  retries: number;
  latencyMs: number;
  isQueue: boolean;
}

/** `from` is null for outside load. */
export function trafficOf(view: ClusterView | null, from: string | null, to: string): Traffic {
  const { offered = 0, served = 0, latencyMs = 0, backlog = null } = workloadOf(view, to) ?? {};
  const isQueue = backlog !== null;
  return { rate: from === null ? offered : 0, failed: isQueue ? 0 : offered - served, retries: 0, latencyMs, isQueue };
}
