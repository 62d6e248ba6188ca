import type { ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import type { Manifest } from '../../../kube/kinds';
import { DEFAULT_NAMESPACE, SYSTEM_NAMESPACE } from '../../../kube/well-known';
import { FormDialog } from '../../kit/form/FormDialog';
import { Scope } from '../../kit/form/context';
import { TextField } from '../../kit/form/fields';
import { Row } from '../../kit/form/groups';
import { useFullText } from '../../state/full-text';
import { buildManifest, removalOf } from './manifest-changes';

export function NameFields({ clusterWide }: { clusterWide?: boolean }): ReactNode {
  const { form } = useFullText().controls;
  const namespaces = [DEFAULT_NAMESPACE, SYSTEM_NAMESPACE];
  return (
    <Row>
      <TextField at="metadata.name" text={form.name} />
      {!clusterWide && (
        <TextField
          at="metadata.namespace"
          text={form.namespace}
          placeholder={DEFAULT_NAMESPACE}
          suggestions={namespaces}
        />
      )}
    </Row>
  );
}

interface ManifestEditorProps {
  title: string;
  description: string;
  config: ConfigView;
  existing: Manifest | undefined;
  /** The draft to begin with when there is no existing object. */
  fresh: object;
  /** The scope of the fields. */
  at?: string;
  wide?: boolean;
  children: ReactNode;
}

/** Adds, edits or removes one Kubernetes object. */
export function ManifestEditor(props: ManifestEditorProps): ReactNode {
  const { config, existing, fresh, at = '', children, ...dialog } = props;
  const t = useFullText();
  return (
    <FormDialog
      {...dialog}
      initial={existing ?? fresh}
      build={(draft) => buildManifest(draft, { config, existing }, t)}
      submitLabel={existing ? undefined : t.controls.form.add}
      removal={existing && [removalOf(existing)]}
    >
      <Scope at={at}>{children}</Scope>
    </FormDialog>
  );
}
