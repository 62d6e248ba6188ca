import type { ReactNode } from 'react';
import { qualifiedName, type Vpa, type WorkloadManifest } from '../../../kube/manifests';
import { VPA_MODES } from '../../../kube/objects/autoscalers';
import { useFullText } from '../../state/full-text';
import { editAutoscaler } from '../controls/edit';
import { MoreRow } from '../parts/layout';
import { ChoiceKnob } from './knobs';

export function ModeKnob({ vpa }: { vpa: Vpa }): ReactNode {
  const { controls } = useFullText();
  const mode = vpa.spec.updatePolicy?.updateMode ?? 'Auto';
  const name = qualifiedName(vpa.metadata);
  return (
    <ChoiceKnob
      text={{ ...controls.panel.vpaMode, help: controls.vpa.modes[mode] }}
      value={mode}
      options={VPA_MODES}
      change={(updateMode) => ({ patch: { kind: vpa.kind, name, patch: { spec: { updatePolicy: { updateMode } } } } })}
    />
  );
}

/** Opens the whole form. */
export function VerticalRow({ workload }: { workload: WorkloadManifest }): ReactNode {
  return <MoreRow label={useFullText().inspector.more.vpa} onClick={() => editAutoscaler(workload, 'VPA')} />;
}
