import type { ReactNode } from 'react';
import type { ConfigView } from '../../../../engine/views/views';
import { FAULT_KINDS, type FaultKind } from '../../../../scenario/actions';
import { formatClock } from '../../../../text/format';
import { Button } from '../../../kit/Button';
import { ChipButton } from '../../../kit/Chip';
import { Menu, MenuItem } from '../../../kit/Menu';
import { onDemand } from '../../../kit/on-demand';
import { act } from '../../../state/commands';
import { useText } from '../../../state/text';
import { openEditor } from '../open-editor';

const FaultEditor = onDemand(async () => (await import('./FaultEditor')).FaultEditor);

export function injectFault(kind: FaultKind, pool?: string): void {
  openEditor((config) => <FaultEditor kind={kind} pool={pool} config={config} />);
}

/** Faults of one kind end together, so each kind has one row. */
export function ActiveFaults({ config }: { config: Pick<ConfigView, 'faults'> }): ReactNode {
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
