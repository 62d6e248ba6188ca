import type { ReactNode } from 'react';
import type { ConfigView } from '../../engine/views/views';
import { fieldsAt } from '../../kube/schema/plain-data';
import type { FaultKind } from '../../scenario/actions';
import { FormDialog } from '../kit/form/FormDialog';
import { NumberField, SelectField } from '../kit/form/fields';
import { checkedChange } from '../kit/form/submit-result';
import { useFullText } from '../state/full-text';

export function FaultEditor({ kind, pool, config }: { kind: FaultKind; pool?: string; config: ConfigView }): ReactNode {
  const t = useFullText();
  const { faults, form } = t.controls;
  const zones = [...new Set([...config.pools.flatMap((item) => item.zones), ...config.settings.zones])];
  const any = { value: '', label: faults.all };
  return (
    <FormDialog
      title={faults.kinds[kind].label}
      description={faults.kinds[kind].help}
      initial={kind === 'loseZone' ? { zone: zones[0] } : { pool }}
      build={(draft) => checkedChange(kind, fieldsAt(draft), t)}
      submitLabel={faults.inject}
    >
      {kind === 'loseZone' && <SelectField at="zone" text={faults.zone} options={zones} />}
      {kind === 'stockout' && (
        <>
          <SelectField at="pool" text={faults.pool} options={[any, ...config.pools.map(({ name }) => name)]} />
          <SelectField at="zone" text={faults.zone} options={[any, ...zones]} />
        </>
      )}
      <NumberField at="for" text={faults.duration} placeholder={form.forGood} />
    </FormDialog>
  );
}
