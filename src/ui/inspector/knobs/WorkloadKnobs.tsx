import type { ReactNode } from 'react';
import {
  isReplicaScaler,
  isScalable,
  podTemplateOf,
  qualifiedName,
  type WorkloadManifest,
} from '../../../kube/manifests';
import { podSpecPath } from '../../../scenario/pod-patch';
import { formatNumber } from '../../../text/format';
import { ChipButton } from '../../kit/Chip';
import { textOf } from '../../kit/form/draft';
import { checkedChange } from '../../kit/form/submit-result';
import { useShownControls } from '../../state/guide';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { workloadOf } from '../../state/view-selectors';
import { editAutoscaler, editBudget, editWorkload } from '../controls/edit';
import { autoscalersOf, findAutoscaler, POD_AUTOSCALERS, type Declared, type PodAutoscaler } from '../controls/lookups';
import { Fold, MoreRow } from '../parts/layout';
import { setField } from './changes';
import { HorizontalKnobs, HorizontalRow } from './HorizontalKnobs';
import { LoadKnob, LoadRows } from './LoadKnobs';
import { parseCount } from './parse';
import { TypedKnob } from './typed';
import { ModeKnob, VerticalRow } from './VerticalKnobs';

interface WorkloadProps {
  workload: WorkloadManifest;
  config: Declared;
}

function ReplicasKnob({ app }: { app: string }): ReactNode {
  const t = useFullText();
  const replicas = usePlayground(({ view }) => workloadOf(view, app)?.replicas ?? 0);
  return (
    <TypedKnob
      text={t.controls.panel.replicas}
      value={formatNumber(replicas)}
      build={(typed) => checkedChange('scale', { app, replicas: parseCount(typed) }, t)}
    />
  );
}

/** Those of the container that serves the load, as the manifest has them. */
function RequestKnobs({ workload, config }: WorkloadProps): ReactNode {
  const t = useFullText();
  const { containers } = podTemplateOf(workload).spec;
  const serving = config.apps[qualifiedName(workload.metadata)]?.container;
  const index = Math.max(
    0,
    containers.findIndex(({ name }) => name === serving),
  );
  const container = containers[index];
  return (['cpu', 'memory'] as const).map((resource) => {
    const at = [...podSpecPath(workload.kind), 'containers', index, 'resources', 'requests', resource];
    return (
      <TypedKnob
        key={resource}
        text={t.controls.workload[`${resource}Request`]}
        unit={containers.length > 1 ? container?.name : undefined}
        value={textOf(container?.resources?.requests?.[resource])}
        placeholder={textOf(container?.resources?.limits?.[resource]) || t.controls.form.none}
        build={(typed) => setField(workload, at, typed || undefined, t)}
      />
    );
  });
}

/** An MPA is an HPA and a VPA in one, so it is offered only in place of both. */
function AddAutoscaler({ workload, config }: WorkloadProps): ReactNode {
  const t = useFullText();
  const has = (name: PodAutoscaler): boolean =>
    findAutoscaler(config, qualifiedName(workload.metadata), name) !== undefined;
  const HPA = isScalable(workload) && !has('HPA') && !has('KEDA');
  const possible = { HPA, VPA: !has('VPA'), MPA: workload.kind === 'Deployment' && HPA && !has('VPA') };
  const missing = POD_AUTOSCALERS.filter((name) => possible[name]);
  if (has('MPA') || workload.kind === 'Pod' || missing.length === 0) return null;
  return (
    <div role="group" aria-label={t.inspector.knobs.addAutoscaler} className="flex min-h-8 items-center gap-1.5">
      {missing.map((name) => {
        const { label, help } = t.controls.panel.addAutoscaler[name];
        return (
          <ChipButton
            key={name}
            title={help}
            className="max-lg:h-11 max-lg:px-4"
            onClick={() => editAutoscaler(workload, name)}
          >
            {label}
          </ChipButton>
        );
      })}
    </div>
  );
}

export function WorkloadKnobs({ workload, config }: WorkloadProps): ReactNode {
  const t = useFullText();
  const { pages } = t.controls.workload;
  const shows = useShownControls();
  const app = qualifiedName(workload.metadata);
  const scalers = autoscalersOf(config, app).filter(isReplicaScaler);
  const vpa = findAutoscaler(config, app, 'VPA');
  const hasLoad = shows('load') && (isScalable(workload) || config.apps[app]?.load !== undefined);
  const hasVpa = shows('vpa') && vpa?.kind === 'VerticalPodAutoscaler';
  const { affinity, nodeSelector = {}, tolerations = [] } = podTemplateOf(workload).spec;
  const hasAffinity = affinity?.nodeAffinity !== undefined || Object.keys(nodeSelector).length > 0;
  const page = (id: keyof typeof pages, value?: string): ReactNode => (
    <MoreRow
      label={id === 'resources' ? t.inspector.more.containers : pages[id]}
      value={value}
      onClick={() => editWorkload(workload, id)}
    />
  );
  const rows = (
    <>
      {shows('replicas') &&
        scalers.map((scaler, index) => <HorizontalRow key={index} scaler={scaler} workload={workload} />)}
      {hasVpa && <VerticalRow workload={workload} />}
      {shows('requests') && page('resources')}
      {shows() && page('behaviour')}
      {shows('placement') && page('affinity', hasAffinity ? '✓' : undefined)}
      {shows('placement') && page('tolerations', tolerations.length > 0 ? formatNumber(tolerations.length) : undefined)}
      {shows() && page('spread')}
      {shows() && page('eviction')}
      {shows() && <MoreRow label={t.inspector.more.budget} onClick={() => editBudget(workload)} />}
      {hasLoad && shows() && <LoadRows app={app} />}
    </>
  );
  return (
    <>
      {hasLoad && <LoadKnob app={app} />}
      {shows('replicas') &&
        scalers.map((scaler, index) => <HorizontalKnobs key={index} scaler={scaler} workload={workload} />)}
      {shows('replicas') && scalers.length === 0 && isScalable(workload) && <ReplicasKnob app={app} />}
      {shows('requests') && <RequestKnobs workload={workload} config={config} />}
      {hasVpa && <ModeKnob vpa={vpa} />}
      {shows('autoscalers') && <AddAutoscaler workload={workload} config={config} />}
      {/* A lesson shows so few rows that they need no fold. */}
      {shows() ? (
        <Fold label={t.inspector.more.workload}>
          <div className="pl-4">{rows}</div>
        </Fold>
      ) : (
        rows
      )}
    </>
  );
}
