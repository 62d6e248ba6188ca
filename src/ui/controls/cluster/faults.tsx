import type { ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import type { FaultKind } from '../../../scenario/actions';
import { fieldsAt } from '../../../scenario/merge-patch';
import { formatClock } from '../../../text/format';
import { NumberField, SelectField } from '../../form/fields';
import { FormDialog } from '../../form/on-demand';
import { checkedChange } from '../../form/outcome';
import { Button } from '../../kit/Button';
import { ChipButton } from '../../kit/Chip';
import { Menu, MenuItem } from '../../kit/Menu';
import { act } from '../../store/commands';
import { useText } from '../../text';
import { openEditor } from '../open-editor';

const FAULT_KINDS: FaultKind[] = ['loseZone', 'stockout', 'metricsOutage', 'stallVpa'];

function FaultEditor({ kind, pool, config }: { kind: FaultKind; pool?: string; config: ConfigView }): ReactNode {
  const t = useText();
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

export function injectFault(kind: FaultKind, pool?: string): void {
  openEditor((config) => <FaultEditor kind={kind} pool={pool} config={config} />);
}

/** Faults of one kind end together, so each kind has one row. */
export function ActiveFaults({ config }: { config: ConfigView }): ReactNode {
  const { faults } = useText().controls;
  return FAULT_KINDS.map((kind) => {
    const active = config.faults.filter((fault) => fault.kind === kind);
    if (active.length === 0) return null;
    return (
      <div key={kind} className="flex items-center justify-between gap-2 rounded-xl bg-danger-soft py-2 pr-2 pl-2.5">
        <div className="min-w-0 text-danger-ink">
          <p className="font-semibold">{faults.active[kind]}</p>
          {active.map(({ pool, zone, until }, index) => (
            <p key={index} className="text-xs wrap-anywhere">
              {[pool, zone, until === null ? faults.untilEnded : faults.until(formatClock(until))]
                .filter(Boolean)
                .join(' · ')}
            </p>
          ))}
        </div>
        <Button
          size="small"
          aria-label={faults.endNamed(faults.active[kind])}
          onClick={() => act([{ recover: { fault: kind } }])}
        >
          {faults.end}
        </Button>
      </div>
    );
  });
}

export function FaultMenu(): ReactNode {
  const { faults } = useText().controls;
  return (
    <Menu trigger={<ChipButton>{faults.add}</ChipButton>}>
      {FAULT_KINDS.map((kind) => (
        <MenuItem key={kind} {...faults.kinds[kind]} onSelect={() => injectFault(kind)} />
      ))}
    </Menu>
  );
}
