import type { ReactNode } from 'react';
import { FAULT_KINDS } from '../../../scenario/actions';
import { formatClock } from '../../../text/format';
import { Button } from '../../kit/Button';
import { act } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';

/** Faults of one kind end together, so each kind has one row. */
export function ActiveFaults(): ReactNode {
  const { faults: words } = useText().controls;
  const faults = usePlayground(({ config }) => config?.faults);
  if (!faults?.length) return null;
  const rows = FAULT_KINDS.map((kind) => {
    const active = faults.filter((fault) => fault.kind === kind);
    if (active.length === 0) return null;
    return (
      <div key={kind} className="flex items-center justify-between gap-2 rounded-lg bg-danger-soft py-1.5 pr-2 pl-2.5">
        <div className="min-w-0 text-danger-ink">
          <p className="font-semibold">{words.active[kind]}</p>
          {active.map(({ pool, zone, until }, index) => (
            <p key={index} className="text-xs wrap-anywhere">
              {[pool, zone, until === null ? words.untilEnded : words.until(formatClock(until))]
                .filter(Boolean)
                .join(' · ')}
            </p>
          ))}
        </div>
        <Button
          size="small"
          className="max-lg:h-11"
          aria-label={words.endNamed(words.active[kind])}
          onClick={() => act([{ recover: { fault: kind } }])}
        >
          {words.end}
        </Button>
      </div>
    );
  });
  // At the bottom, where it is always in sight and moves no knob.
  return (
    <section
      aria-label={words.title}
      className="flex max-h-1/3 shrink-0 flex-col gap-1.5 overflow-y-auto border-t p-2.5"
    >
      {rows}
    </section>
  );
}
