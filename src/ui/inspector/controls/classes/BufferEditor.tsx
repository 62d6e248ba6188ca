import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { qualifiedName, type CapacityBuffer, type WorkloadManifest } from '../../../../kube/manifests';
import { CLASS_TEXT } from '../../../../text/class-catalog';
import { NumberField, TextField } from '../../../kit/form/fields';
import { Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import { useLanguage } from '../../../state/text';
import { ManifestEditor } from '../ManifestEditor';
import { newManifest } from '../manifest-changes';

const KIND = 'CapacityBuffer';

function newBuffer(config: ConfigView, { apiVersion, kind, metadata }: WorkloadManifest): object {
  const scalableRef = { apiGroup: apiVersion.split('/')[0], kind, name: metadata.name };
  return newManifest(config, KIND, metadata, { spec: { scalableRef, replicas: 2 } });
}

/** `of` is a buffer to edit, or the workload that a new one is for. */
export function BufferEditor({ config, of }: { config: ConfigView; of: CapacityBuffer | WorkloadManifest }): ReactNode {
  const { form } = useFullText().controls;
  const words = CLASS_TEXT[useLanguage()].buffer;
  const existing = of.kind === KIND ? of : undefined;
  return (
    <ManifestEditor
      title={existing ? form.edit(KIND, qualifiedName(of.metadata)) : form.create(KIND)}
      description={words.about}
      config={config}
      existing={existing}
      fresh={of.kind === KIND ? of : newBuffer(config, of)}
      at="spec"
    >
      <Row>
        <NumberField at="replicas" text={words.replicas} placeholder={form.notSet} />
        {!existing?.spec.podTemplateRef && (
          <NumberField at="percentage" text={words.percentage} placeholder={form.notSet} />
        )}
      </Row>
      <TextField at="limits.cpu" text={words.cpu} placeholder={form.none} />
    </ManifestEditor>
  );
}
