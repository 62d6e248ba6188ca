import type { ClusterView, FlowView } from '../../../engine/views/views';

type Traffic = Pick<FlowView, 'rate' | 'failed' | 'retries' | 'latencyMs'>;

/** Of all calls from one app to another, or of outside load if `from` is null. */
export function trafficOf(view: ClusterView | null, from: string | null, to: string): Traffic {
  const total = { rate: 0, failed: 0, retries: 0, latencyMs: 0 };
  for (const flow of view?.flows ?? []) {
    if (flow.from !== from || flow.to !== to) continue;
    total.rate += flow.rate;
    total.failed += flow.failed;
    total.retries += flow.retries;
    total.latencyMs = Math.max(total.latencyMs, flow.latencyMs);
  }
  return total;
}
