import type { ClusterSettings, PoolSpec } from '../cluster-spec';
import type { Severity } from '../import/notes';
import type { SidecarSource } from './injected-sidecars';
import type { LoadRange, MomentTrouble } from './snapshot-load';

export type UnsimulatedSetting = 'autoscaledBlueGreen' | 'autoProvisioned' | 'limit' | 'minimums';

export interface ClusterNoteValues {
  'imported-pool': { pool: PoolSpec; nodes: number };
  'imported-cluster': { settings: ClusterSettings };
  'autopilot-nodes': object;
  'pool-size-assumed': { total: number | null };
  'pool-fixed-size': object;
  'gpu-replaced': { found: string; gpu: string | null };
  'machine-replaced': { found: string; machineType: string };
  'pool-mixed-machines': object;
  'setting-unsimulated': { setting: UnsimulatedSetting; found: string };
  'second-cluster': object;
  'terraform-read': { isPlan: boolean; workloads: number };
  'terraform-no-cluster': object;
  'terraform-sensitive': { fields: string[] };
  'terraform-needs-sensitive': { fields: string[] };
  'terraform-unknown': { fields: string[] };
  'terraform-zones': { zones: string[] };
  'nodes-before-plan': object;
  'system-pods-left-out': { systemPods: 'perNode' | 'none'; isFull: boolean };
  'usage-measured': { app: string; pods: number; cpuMilli: number; memoryBytes: number };
  'usage-as-load': { app: string; load: number; cpuPerRequest: string; isLoadKnown: boolean };
  'cpu-in-millicores': { found: string };
  'calls-proposed': { app: string; callees: string[] };
  'calls-accepted': { app: string; callees: string[] };
  'calls-left-out': { app: string; callees: string[]; reason: 'cycle' | 'loadGiven' | 'generator' | 'list' };
  'load-from-callers': { app: string; load: number; cpuPerRequest: string };
  'usage-split': { app: string };
  'usage-replicas': { app: string; from: number; to: number; isMeasured: boolean };
  'usage-over-limit': { app: string; container: string; memoryBytes: number; limitBytes: number };
  'usage-which-moment': LoadRange & { app: string; trouble: MomentTrouble | 'whichApp'; found: string };
  'usage-which-container': { app: string | null; found: string; names: string[] };
  'usage-not-measured': { app: string | null };
  'usage-ambiguous': { pods: string[]; count: number };
  'assumed-container': { app: string; container: string };
  'sidecar-injected': { app: string; container: string; cpuMilli: number; memoryBytes: number; source: SidecarSource };
  'namespace-injects': object;
  'usage-unmatched': { pods: string[]; count: number };
  'usage-bad-row': { found: string };
  'usage-of-nodes': object;
}

export const CLUSTER_SEVERITIES: Record<keyof ClusterNoteValues, Severity> = {
  'imported-pool': 'imported',
  'imported-cluster': 'imported',
  'autopilot-nodes': 'skipped',
  'pool-size-assumed': 'assumed',
  'pool-fixed-size': 'assumed',
  'gpu-replaced': 'warning',
  'machine-replaced': 'warning',
  'pool-mixed-machines': 'warning',
  'setting-unsimulated': 'warning',
  'second-cluster': 'refused',
  'terraform-read': 'imported',
  'terraform-no-cluster': 'refused',
  'terraform-sensitive': 'warning',
  'terraform-needs-sensitive': 'refused',
  'terraform-unknown': 'warning',
  'terraform-zones': 'assumed',
  'nodes-before-plan': 'skipped',
  'system-pods-left-out': 'assumed',
  'usage-measured': 'imported',
  'usage-as-load': 'assumed',
  'cpu-in-millicores': 'assumed',
  'calls-proposed': 'skipped',
  'calls-accepted': 'assumed',
  'calls-left-out': 'skipped',
  'load-from-callers': 'assumed',
  'usage-split': 'assumed',
  'usage-replicas': 'assumed',
  'usage-over-limit': 'warning',
  'usage-which-moment': 'refused',
  'usage-which-container': 'refused',
  'usage-not-measured': 'refused',
  'usage-ambiguous': 'warning',
  'assumed-container': 'assumed',
  'sidecar-injected': 'assumed',
  'namespace-injects': 'folded',
  'usage-unmatched': 'skipped',
  'usage-bad-row': 'refused',
  'usage-of-nodes': 'skipped',
};
