import type { ReactNode } from 'react';
import { fieldsAt } from '../../kube/schema/plain-data';
import { FormDialog } from '../kit/form/FormDialog';
import { NumberField } from '../kit/form/fields';
import { checkedChange } from '../kit/form/submit-result';
import { useFullText } from '../state/full-text';

export function ScaleEditor({ app, replicas }: { app: string; replicas: number | undefined }): ReactNode {
  const t = useFullText();
  const { scale } = t.controls;
  return (
    <FormDialog
      title={scale.title(app)}
      description={scale.help}
      initial={{ replicas }}
      build={(draft) => checkedChange('scale', { app, ...fieldsAt(draft) }, t)}
    >
      <NumberField at="replicas" text={scale.replicas} />
    </FormDialog>
  );
}
