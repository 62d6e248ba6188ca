import type { ReactNode } from 'react';
import type { ConfigView } from '../../engine/views/views';
import { MACHINE_FAMILIES } from '../../gke/machines';
import { fieldsAt } from '../../kube/schema/plain-data';
import type { FaultKind } from '../../scenario/actions';
import { CLASS_TEXT } from '../../text/class-catalog';
import { FormDialog } from '../kit/form/FormDialog';
import { NumberField, SelectField, SwitchField } from '../kit/form/fields';
import { checkedChange } from '../kit/form/submit-result';
import { useFullText } from '../state/full-text';
import { useLanguage } from '../state/text';

export function FaultEditor({ kind, pool, config }: { kind: FaultKind; pool?: string; config: ConfigView }): ReactNode {
  const t = useFullText();
  const { faults, form } = t.controls;
  const words = CLASS_TEXT[useLanguage()];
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
          <SelectField at="machineFamily" text={words.family} options={[any, ...MACHINE_FAMILIES]} />
          <SwitchField at="quota" text={words.quota} />
        </>
      )}
      <NumberField at="for" text={faults.duration} placeholder={form.forGood} />
    </FormDialog>
  );
}
