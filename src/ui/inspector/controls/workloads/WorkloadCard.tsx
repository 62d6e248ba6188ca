import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Amounts, WorkloadView } from '../../../../engine/views/views';
import { isScalable, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../../../kube/manifests';
import { podRequests } from '../../../../kube/requests';
import { formatCpu, formatMemory, formatNumber } from '../../../../text/format';
import { METRIC_FORMATS } from '../../../graph/outline';
import { ControllerBadge } from '../../../kit/ControllerBadge';
import { useAppColor } from '../../../state/app-colors';
import { useShownControls } from '../../../state/guide';
import { usePlayground } from '../../../state/store';
import { useText } from '../../../state/text';
import { workloadOf } from '../../../state/view-selectors';
import { ActionChip } from '../ActionChip';
import { Card, ChipRow, MoreMenu, SettingRow } from '../Card';
import { findAutoscaler, POD_AUTOSCALERS, type Declared, type PodAutoscaler } from '../lookups';
import { LoadControl } from './LoadControl';
import { editAutoscaler, editScale, editWorkload, WorkloadMenuItems } from './workload-actions';

/** Redraws only when the picked value changes, not on every frame. */
function useLive<T>(app: string, pick: (view: WorkloadView | undefined) => T): T {
  return usePlayground(useShallow(({ view }) => pick(workloadOf(view, app))));
}

interface WorkloadProps {
  workload: WorkloadManifest;
  config: Declared;
}

function HorizontalRows({ workload, owner }: { workload: WorkloadManifest; owner: PodAutoscaler }): ReactNode {
  const { panel, keda } = useText().controls;
  const app = qualifiedName(workload.metadata);
  const names = useLive(app, (view) => view?.hpa?.metrics.map(({ name }) => name) ?? []);
  const targets = useLive(app, (view) => view?.hpa?.metrics.map(({ unit, target }) => METRIC_FORMATS[unit](target)));
  const [min = 1, max = 1] = useLive(app, (view) => [view?.hpa?.minReplicas, view?.hpa?.maxReplicas]);
  const stopped = useLive(app, (view) => view?.hpa?.stopped);
  const edit = (): void => editAutoscaler(workload, owner);
  return (
    <>
      {stopped && <SettingRow {...keda.state} value={keda.stopped[stopped]} onClick={edit} />}
      {names.map((name, index) => (
        <SettingRow key={index} {...panel.target(name, owner)} value={targets?.[index] ?? ''} onClick={edit} />
      ))}
      <SettingRow {...panel.bounds(owner)} value={panel.range(min, max)} onClick={edit} />
    </>
  );
}

const formatRequests = ({ cpuMilli, memoryBytes }: Amounts): string =>
  [cpuMilli > 0 && formatCpu(cpuMilli), memoryBytes > 0 && formatMemory(memoryBytes)].filter(Boolean).join(' · ');

/** Shows both the manifest's requests and the pods' when a VPA or LimitRange makes them differ. */
function RequestRows({ workload }: { workload: WorkloadManifest }): ReactNode {
  const { panel } = useText().controls;
  const written = formatRequests(podRequests(podTemplateOf(workload).spec));
  // During a plain rollout the requests converge on the manifest's.
  const ofPods = useLive(qualifiedName(workload.metadata), (view) =>
    view && (view.vpa || !view.rollingOut) ? formatRequests(view.requested) : '',
  );
  const edit = (): void => editWorkload(workload, 'resources');
  const differs = ofPods !== '' && ofPods !== written;
  return (
    <>
      {differs && <SettingRow {...panel.podRequests} value={ofPods} onClick={edit} />}
      <SettingRow
        {...panel.requests}
        {...(differs && { label: panel.inManifest })}
        value={written || panel.noRequests}
        onClick={edit}
      />
    </>
  );
}

function SettingRows({ workload, config }: WorkloadProps): ReactNode {
  const { panel } = useText().controls;
  const app = qualifiedName(workload.metadata);
  const owners = (['HPA', 'MPA', 'KEDA'] as const).filter((owner) => findAutoscaler(config, app, owner));
  const replicas = useLive(app, (view) => (owners.length === 0 ? (view?.replicas ?? 0) : 0));
  const shows = useShownControls();
  const vpa = findAutoscaler(config, app, 'VPA');
  return (
    <div className="flex flex-col">
      {shows('replicas') && owners.map((owner) => <HorizontalRows key={owner} workload={workload} owner={owner} />)}
      {shows('replicas') && owners.length === 0 && isScalable(workload) && (
        <SettingRow {...panel.replicas} value={formatNumber(replicas)} onClick={() => editScale(app)} />
      )}
      {shows('requests') && <RequestRows workload={workload} />}
      {shows('vpa') && vpa?.kind === 'VerticalPodAutoscaler' && (
        <SettingRow
          {...panel.vpaMode}
          value={vpa.spec.updatePolicy?.updateMode ?? 'Auto'}
          onClick={() => editAutoscaler(workload, 'VPA')}
        />
      )}
    </div>
  );
}

/** An MPA is an HPA and a VPA in one, so it is offered only in place of both. */
function missingAutoscalers(workload: WorkloadManifest, config: Declared): (typeof POD_AUTOSCALERS)[number][] {
  const has = (name: PodAutoscaler): boolean =>
    findAutoscaler(config, qualifiedName(workload.metadata), name) !== undefined;
  if (has('MPA') || workload.kind === 'Pod') return [];
  const HPA = isScalable(workload) && !has('HPA') && !has('KEDA');
  const possible = { HPA, VPA: !has('VPA'), MPA: workload.kind === 'Deployment' && HPA && !has('VPA') };
  return POD_AUTOSCALERS.filter((name) => possible[name]);
}

function WorkloadControls({ workload, config }: WorkloadProps): ReactNode {
  const { panel } = useText().controls;
  const app = qualifiedName(workload.metadata);
  const { affinity, nodeSelector = {}, tolerations = [] } = podTemplateOf(workload).spec;
  const shows = useShownControls();
  const hasAffinity = affinity?.nodeAffinity !== undefined || Object.keys(nodeSelector).length > 0;
  return (
    <>
      {shows('load') && (isScalable(workload) || config.apps[app]?.load !== undefined) && <LoadControl app={app} />}
      <SettingRows workload={workload} config={config} />
      <ChipRow>
        {shows('placement') && (
          <>
            <ActionChip text={panel.affinity(hasAffinity)} does={() => editWorkload(workload, 'affinity')} />
            <ActionChip
              text={panel.tolerations(tolerations.length)}
              does={() => editWorkload(workload, 'tolerations')}
            />
          </>
        )}
      </ChipRow>
      <ChipRow>
        {shows('autoscalers') &&
          missingAutoscalers(workload, config).map((name) => (
            <ActionChip key={name} text={panel.addAutoscaler[name]} does={() => editAutoscaler(workload, name)} />
          ))}
        {shows() && (
          <MoreMenu name={app}>
            <WorkloadMenuItems workload={workload} />
          </MoreMenu>
        )}
      </ChipRow>
    </>
  );
}

export function WorkloadCard({ workload, config, open }: WorkloadProps & { open: boolean }): ReactNode {
  const { panel } = useText().controls;
  const app = qualifiedName(workload.metadata);
  const color = useAppColor(app);
  const contested = useLive(app, (view) => view?.contested ?? []);
  const present = useLive(app, (view) => view?.autoscalers ?? []);
  const warning = contested.length > 0 && (
    <p className="flex gap-1.5 rounded-lg bg-warning-soft p-2 text-xs text-warning-ink">
      <TriangleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
      {panel.contested(contested)}
    </p>
  );
  return (
    <Card
      subject={{ kind: 'workload', name: app }}
      title={app}
      subtitle={workload.kind === 'Deployment' ? undefined : workload.kind}
      mark={<span className="size-2.5 shrink-0 rounded-[3px]" style={{ background: color }} />}
      badges={present.map((autoscaler) => (
        <ControllerBadge key={autoscaler} controller={autoscaler} />
      ))}
    >
      {(open || warning) && (
        <>
          {warning}
          {open && <WorkloadControls workload={workload} config={config} />}
        </>
      )}
    </Card>
  );
}
