import type { ReactNode } from 'react';
import { resolveRules } from '../../../gke/rules';
import { metricsOf } from '../../../kube/defaults';
import { targetAppOf, type Hpa, type Mpa, type ReplicaScaler, type WorkloadManifest } from '../../../kube/manifests';
import type { MetricSpec, MetricTarget } from '../../../kube/objects/autoscalers';
import { formatNumber } from '../../../text/format';
import { textOf, valueAt, withValue, type Path } from '../../kit/form/draft';
import { refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { useDeep } from '../../state/hooks/use-deep';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { workloadOf } from '../../state/view-selectors';
import { editAutoscaler } from '../controls/edit';
import { MoreRow } from '../parts/layout';
import { setField } from './changes';
import { parseCount, parsePercent, parseSeconds } from './parse';
import { RangeKnob, SliderKnob, TypedKnob, type Typed } from './typed';

/** Per kind: its name, where its bounds are, and its minimum if it gives none. */
const SCALERS = {
  HorizontalPodAutoscaler: { owner: 'HPA', min: 'spec.minReplicas', max: 'spec.maxReplicas', usualMin: 1 },
  MultidimPodAutoscaler: {
    owner: 'MPA',
    min: 'spec.constraints.global.minReplicas',
    max: 'spec.constraints.global.maxReplicas',
    usualMin: 1,
  },
  ScaledObject: { owner: 'KEDA', min: 'spec.minReplicaCount', max: 'spec.maxReplicaCount', usualMin: 0 },
} as const;

function sourceOf(metric: MetricSpec): { key: string; name: string; target: MetricTarget } {
  switch (metric.type) {
    case 'Resource':
      return { key: 'resource', ...metric.resource };
    case 'ContainerResource':
      return { key: 'containerResource', ...metric.containerResource };
    case 'Pods':
      return { key: 'pods', name: metric.pods.metric.name, target: metric.pods.target };
    case 'Object':
      return { key: 'object', name: metric.object.metric.name, target: metric.object.target };
    case 'External':
      return { key: 'external', name: metric.external.metric.name, target: metric.external.target };
  }
}

/** The field that the controller reads. Only an Object's target may hold two, and then `type` chooses. */
function fieldOf({ type, value, averageValue }: MetricTarget, metric: MetricSpec): keyof MetricTarget {
  if (metric.type === 'Object' && type === 'Value' && value !== undefined) return 'value';
  if (averageValue !== undefined) return 'averageValue';
  return metric.type === 'Resource' || metric.type === 'ContainerResource' ? 'averageUtilization' : 'value';
}

function TargetKnobs({ scaler, sliders }: { scaler: Hpa | Mpa; sliders: boolean }): ReactNode {
  const t = useFullText();
  const { owner } = SCALERS[scaler.kind];
  const isHpa = scaler.kind === 'HorizontalPodAutoscaler';
  const metrics = isHpa ? metricsOf(scaler.spec) : scaler.spec.goals.metrics;
  const at: Path = isHpa ? ['spec', 'metrics'] : ['spec', 'goals', 'metrics'];
  return metrics.map((metric, index) => {
    const { key, name, target } = sourceOf(metric);
    const field = fieldOf(target, metric);
    // A Cloud Monitoring name is a long path, whose last part says what is measured.
    const text = t.controls.panel.target(name.slice(name.lastIndexOf('|') + 1), owner);
    const set = (value: unknown): SubmitResult =>
      setField(scaler, at, withValue(metrics, [index, key, 'target', field], value), t);
    if (field !== 'averageUtilization')
      return <TypedKnob key={index} text={text} value={textOf(target[field])} build={set} />;
    const percent = target.averageUtilization ?? 0;
    const build = (typed: string): SubmitResult => set(parsePercent(typed) ?? typed);
    if (!sliders) return <TypedKnob key={index} text={text} value={`${percent}%`} build={build} />;
    return (
      <SliderKnob
        key={index}
        text={text}
        label={t.controls.form.forApp(text.label, targetAppOf(scaler))}
        value={percent}
        format={(value) => `${value}%`}
        build={build}
        range={{ min: 1, max: Math.max(100, percent), step: 1 }}
        color={`var(--color-${owner.toLowerCase()})`}
      />
    );
  });
}

const WINDOW = 'spec.behavior.scaleDown.stabilizationWindowSeconds';

function WindowKnob({ hpa }: { hpa: Hpa }): ReactNode {
  const t = useFullText();
  const settings = usePlayground(({ config }) => config?.settings);
  if (!settings) return null;
  const seconds =
    hpa.spec.behavior?.scaleDown?.stabilizationWindowSeconds ??
    resolveRules(settings.rules, settings.parameters).hpaDownscaleWindowSeconds;
  function build(typed: string): SubmitResult {
    const wanted = parseSeconds(typed);
    return wanted === null ? refusedAt([], t.inspector.knobs.needsTimeUnit) : setField(hpa, WINDOW, wanted, t);
  }
  return <TypedKnob text={t.inspector.knobs.window} value={t.common.span(seconds)} build={build} />;
}

interface HorizontalProps {
  scaler: ReplicaScaler;
  workload: WorkloadManifest;
  /** With sliders and the stabilization window, as when the autoscaler itself is selected. */
  full?: boolean;
}

export function HorizontalKnobs({ scaler, workload, full = false }: HorizontalProps): ReactNode {
  const t = useFullText();
  const { hpa, keda } = t.controls;
  const { owner, min, max, usualMin } = SCALERS[scaler.kind];
  const live = usePlayground(
    useDeep(({ view }) => {
      const { stopped, maxReplicas } = workloadOf(view, targetAppOf(scaler))?.hpa ?? {};
      return { stopped, maxReplicas };
    }),
  );
  const bound = (at: string, usual = 1): Typed => ({
    value: formatNumber(Number(valueAt(scaler, at) ?? usual)),
    build: (typed) => setField(scaler, at, parseCount(typed), t),
  });
  return (
    <>
      {scaler.kind !== 'ScaledObject' && <TargetKnobs scaler={scaler} sliders={full} />}
      <RangeKnob
        text={t.inspector.knobs.pods}
        min={{ label: hpa.minReplicas.label, ...bound(min, usualMin) }}
        max={{ label: hpa.maxReplicas.label, ...bound(max, live.maxReplicas) }}
      />
      {full && scaler.kind === 'HorizontalPodAutoscaler' && <WindowKnob hpa={scaler} />}
      {live.stopped && (
        <MoreRow
          label={keda.state.label}
          value={keda.stopped[live.stopped]}
          onClick={() => editAutoscaler(workload, owner)}
        />
      )}
    </>
  );
}

/** Opens the whole form. */
export function HorizontalRow({ scaler, workload }: HorizontalProps): ReactNode {
  const { more } = useFullText().inspector;
  const { owner } = SCALERS[scaler.kind];
  const label = { HPA: more.hpa, MPA: more.mpa, KEDA: more.keda }[owner];
  return <MoreRow label={label} onClick={() => editAutoscaler(workload, owner)} />;
}
