import type { CaEvidence } from '../ca-gke/evidence';
import type { WorldEvidence } from '../cluster/evidence';
import type { HpaEvidence } from '../hpa/evidence';
import type { SchedulerEvidence } from '../scheduler/evidence';
import type { VolumeEvidence } from '../volumes/report';
import type { VpaEvidence } from '../vpa/evidence';

export type Autoscaler = 'HPA' | 'VPA' | 'MPA' | 'CA' | 'NAP';
export type Controller = Autoscaler | 'Scheduler' | 'Kubelet' | 'Workload' | 'Cloud' | 'User';

/** Something that can be selected and explained. A workload includes its autoscalers. */
export interface Subject {
  kind: 'workload' | 'pod' | 'node' | 'pool' | 'cluster';
  /** Qualified outside the default namespace; empty for the cluster. */
  name: string;
}

/** JSON data that never changes once recorded. `kind` begins with its area: `hpa.`, `vpa.`, `ca.`, ... */
export type Evidence = HpaEvidence | VpaEvidence | CaEvidence | SchedulerEvidence | VolumeEvidence | WorldEvidence;

/** What a controller concluded, with all the numbers needed to explain it. */
export interface Finding<E extends Evidence = Evidence> {
  time: number;
  controller: Controller;
  subject: Subject;
  /** Kubernetes' or GKE's own reason, to search real logs for: `SuccessfulRescale`, `no.scale.up.mig.skipped`. */
  reason: string;
  /** False when it decided to do nothing. */
  acted: boolean;
  evidence: E;
}

/** A finding in the feed. Repeats are folded into the first, whose evidence stays. */
export interface Decision extends Finding {
  id: number;
  lastTime: number;
  count: number;
}
