import { onDemand } from '../../kit/on-demand';

export const AutoscalerEditor = onDemand(async () => (await import('./autoscalers/AutoscalerEditor')).AutoscalerEditor);
export const ClusterEditor = onDemand(async () => (await import('./cluster/ClusterEditor')).ClusterEditor);
export const StartEditor = onDemand(async () => (await import('./cluster/StartEditor')).StartEditor);
export const PolicyEditor = onDemand(async () => (await import('./policies/PolicyEditor')).PolicyEditor);
export const PoolEditor = onDemand(async () => (await import('./pools/PoolEditor')).PoolEditor);
export const LoadEditor = onDemand(async () => (await import('./workloads/LoadEditor')).LoadEditor);
export const WorkloadEditor = onDemand(async () => (await import('./workloads/WorkloadEditor')).WorkloadEditor);
export const MarkEditor = onDemand(async () => (await import('./pools/MarkEditor')).MarkEditor);
