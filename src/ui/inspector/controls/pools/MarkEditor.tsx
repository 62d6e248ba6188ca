import type { ReactNode } from 'react';
import { fieldsAt } from '../../../../kube/schema/plain-data';
import { TAINT_EFFECTS } from '../../../../kube/taints';
import type { NodeTarget } from '../../../../scenario/action-body';
import { FormDialog } from '../../../kit/form/FormDialog';
import { SelectField, TextField } from '../../../kit/form/fields';
import { Row } from '../../../kit/form/groups';
import { checkedChange } from '../../../kit/form/submit-result';
import { useFullText } from '../../../state/full-text';

function KeyValueFields(): ReactNode {
  const { marks } = useFullText().controls;
  return (
    <>
      <TextField at="key" text={marks.key} />
      <TextField at="value" text={marks.value} />
    </>
  );
}

export function TaintFields(): ReactNode {
  const { marks } = useFullText().controls;
  return (
    <Row>
      <KeyValueFields />
      <SelectField at="effect" text={marks.effect} options={TAINT_EFFECTS} />
    </Row>
  );
}

export function MarkEditor({ kind, target }: { kind: 'taint' | 'label'; target: NodeTarget }): ReactNode {
  const t = useFullText();
  const { marks, form } = t.controls;
  return (
    <FormDialog
      title={marks[kind].title(target.pool ?? target.node ?? '')}
      description={marks[kind].help}
      initial={kind === 'taint' ? { effect: 'NoSchedule' } : {}}
      build={(draft) => checkedChange(kind, { ...target, ...fieldsAt(draft) }, t)}
      submitLabel={form.add}
    >
      {kind === 'taint' ? (
        <TaintFields />
      ) : (
        <Row>
          <KeyValueFields />
        </Row>
      )}
    </FormDialog>
  );
}
