import type { ReactNode } from 'react';
import { fieldsAt } from '../../../scenario/plain-data';
import { NumberField } from '../../form/fields';
import { FormDialog } from '../../form/FormDialog';
import { checkedChange } from '../../form/outcome';
import { useText } from '../../text';

export function ScaleEditor({ app, replicas }: { app: string; replicas: number | undefined }): ReactNode {
  const t = useText();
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
