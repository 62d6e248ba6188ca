import type { ReactNode } from 'react';
import { isScalable, qualifiedName, type WorkloadManifest } from '../../../../kube/manifests';
import { MenuItem, MenuSeparator } from '../../../kit/Menu';
import { onDemand } from '../../../kit/on-demand';
import { act } from '../../../state/commands';
import { usePlayground } from '../../../state/store';
import { useText } from '../../../state/text';
import { workloadOf } from '../../../state/view-selectors';
import { AutoscalerEditor, PolicyEditor, WorkloadEditor } from '../editors';
import { findBudget, type PodAutoscaler } from '../lookups';
import { openEditor } from '../open-editor';
import type { WorkloadPage } from './WorkloadEditor';
import { workloadRemoval } from './workload-changes';

const LEAK_PER_MINUTE = '20Mi';

export function editWorkload(workload: WorkloadManifest, page: WorkloadPage): void {
  openEditor((config) => <WorkloadEditor config={config} kind={workload.kind} workload={workload} page={page} />);
}

export function editAutoscaler(workload: WorkloadManifest, autoscaler: PodAutoscaler): void {
  openEditor((config) => <AutoscalerEditor config={config} workload={workload} autoscaler={autoscaler} />);
}

function editBudget(workload: WorkloadManifest): void {
  openEditor((config) => (
    <PolicyEditor kind="PodDisruptionBudget" config={config} existing={findBudget(config, workload)} of={workload} />
  ));
}

const ScaleEditor = onDemand(async () => (await import('./ScaleEditor')).ScaleEditor);

export function editScale(app: string): void {
  const replicas = workloadOf(usePlayground.getState().view, app)?.replicas;
  openEditor(() => <ScaleEditor app={app} replicas={replicas} />);
}

/** Everything else that can be done to a workload. */
export function WorkloadMenuItems({ workload }: { workload: WorkloadManifest }): ReactNode {
  const { menu } = useText().controls;
  const app = qualifiedName(workload.metadata);
  const config = usePlayground((state) => state.config);
  if (!config) return null;
  const leaks = config.apps[app]?.leak !== undefined;
  const rolls = isScalable(workload) || workload.kind === 'DaemonSet';
  return (
    <>
      <MenuItem {...menu.behaviour} onSelect={() => editWorkload(workload, 'behaviour')} />
      <MenuItem {...menu.spread} onSelect={() => editWorkload(workload, 'spread')} />
      <MenuItem {...menu.eviction} onSelect={() => editWorkload(workload, 'eviction')} />
      <MenuItem {...menu.budget} onSelect={() => editBudget(workload)} />
      <MenuSeparator />
      {isScalable(workload) && <MenuItem {...menu.scale} onSelect={() => editScale(app)} />}
      {rolls && <MenuItem {...menu.restart} onSelect={() => act([{ restart: { app } }])} />}
      <MenuItem {...menu.reapply} onSelect={() => act([{ apply: workload }])} />
      <MenuItem {...menu.killPod} onSelect={() => act([{ killPod: { app } }])} />
      <MenuItem
        {...(leaks ? menu.stopLeak : menu.leak(LEAK_PER_MINUTE))}
        onSelect={() => act([{ app: { name: app, leak: leaks ? null : LEAK_PER_MINUTE } }])}
      />
      <MenuSeparator />
      <MenuItem {...menu.removeWorkload} onSelect={() => act(workloadRemoval(workload, config))} />
    </>
  );
}
