import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { podTemplateOf, qualifiedName, type WorkloadManifest } from '../../../../kube/manifests';
import { runningContainers } from '../../../../kube/requests';
import { useFullText } from '../../../state/full-text';
import { ManifestEditor } from '../ManifestEditor';
import { AUTOSCALER_KINDS, findAutoscaler, type PodAutoscaler } from '../lookups';
import { newManifest } from '../manifest-changes';
import { HpaFields } from './HpaFields';
import { CPU_METRIC } from './MetricFields';
import { ScaledObjectFields } from './ScaledObjectFields';
import { MpaFields, VpaFields } from './VerticalFields';

const MIN_DEFAULT_CEILING = 20;

function newSpec(autoscaler: PodAutoscaler, workload: WorkloadManifest): object {
  const target = { apiVersion: workload.apiVersion, kind: workload.kind, name: workload.metadata.name };
  const replicas = ('replicas' in workload.spec && workload.spec.replicas) || 1;
  const bounds = { minReplicas: 1, maxReplicas: Math.max(MIN_DEFAULT_CEILING, 2 * replicas) };
  return {
    HPA: { scaleTargetRef: target, ...bounds, metrics: [CPU_METRIC] },
    KEDA: { scaleTargetRef: target },
    VPA: { targetRef: target, updatePolicy: { updateMode: 'Recreate' } },
    MPA: {
      scaleTargetRef: target,
      goals: { metrics: [CPU_METRIC] },
      constraints: { global: bounds, containerControlledResources: ['memory'] },
      policy: { updateMode: 'Auto' },
    },
  }[autoscaler];
}

interface AutoscalerEditorProps {
  autoscaler: PodAutoscaler;
  workload: WorkloadManifest;
  config: ConfigView;
}

/** Edits the workload's autoscaler of that kind, or adds one. */
export function AutoscalerEditor({ autoscaler, workload, config }: AutoscalerEditorProps): ReactNode {
  const { controls, common } = useFullText();
  const app = qualifiedName(workload.metadata);
  const existing = findAutoscaler(config, app, autoscaler);
  const containers = runningContainers(podTemplateOf(workload).spec).map(({ name }) => name);
  const spec = newSpec(autoscaler, workload);
  return (
    <ManifestEditor
      wide
      title={controls.form.forApp(
        autoscaler === 'KEDA' ? AUTOSCALER_KINDS.KEDA : common.autoscalerNames[autoscaler],
        app,
      )}
      description={controls.autoscalerHelp[autoscaler]}
      config={config}
      existing={existing}
      fresh={newManifest(config, AUTOSCALER_KINDS[autoscaler], workload.metadata, { spec })}
      at={autoscaler === 'KEDA' ? '' : 'spec'}
    >
      {autoscaler === 'HPA' && (
        <HpaFields name={workload.metadata.name} containers={containers} isQueue={config.apps[app]?.queue === true} />
      )}
      {autoscaler === 'KEDA' && <ScaledObjectFields />}
      {autoscaler === 'VPA' && <VpaFields containers={containers} />}
      {autoscaler === 'MPA' && <MpaFields containers={containers} />}
    </ManifestEditor>
  );
}
