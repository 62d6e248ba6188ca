import type { PARAMETER_GROUPS } from '../../../gke/rules';
import type { WorkloadManifest } from '../../../kube/manifests';
import type { NodeTarget } from '../../../scenario/action-body';
import { openDialog } from '../../kit/overlays/dialogs';
import {
  AutoscalerEditor,
  ClusterEditor,
  LoadEditor,
  MarkEditor,
  PolicyEditor,
  PoolEditor,
  WorkloadEditor,
} from './editors';
import { findBudget, type PodAutoscaler, type Pool } from './lookups';
import { openEditor } from './open-editor';
import type { WorkloadPage } from './workloads/WorkloadEditor';

export function editWorkload(workload: WorkloadManifest, page: WorkloadPage): void {
  openEditor((config) => <WorkloadEditor config={config} kind={workload.kind} workload={workload} page={page} />);
}

/** Adds one if the workload has none of that kind. */
export function editAutoscaler(workload: WorkloadManifest, autoscaler: PodAutoscaler): void {
  openEditor((config) => <AutoscalerEditor config={config} workload={workload} autoscaler={autoscaler} />);
}

export function editBudget(workload: WorkloadManifest): void {
  openEditor((config) => (
    <PolicyEditor kind="PodDisruptionBudget" config={config} existing={findBudget(config, workload)} of={workload} />
  ));
}

export function editLoad(app: string, rate: number): void {
  openEditor(({ apps }) => <LoadEditor app={app} load={apps[app]?.load} rate={rate} />);
}

/** Adds one if none is given. */
export function editPool(pool?: Pool): void {
  openEditor((config) => <PoolEditor config={config} existing={pool} />);
}

export function editCluster(page?: keyof typeof PARAMETER_GROUPS): void {
  openEditor((config) => <ClusterEditor config={config} page={page} />);
}

export function editMark(kind: 'taint' | 'label', target: NodeTarget): void {
  openDialog(<MarkEditor kind={kind} target={target} />);
}
