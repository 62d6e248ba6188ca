import type { ReactNode } from 'react';
import { FAULT_KINDS } from '../../scenario/actions';
import { formatClock } from '../../text/format';
import { act } from '../state/commands';
import { usePlayground } from '../state/store';
import { useFullText } from '../state/full-text';

/** Faults of one kind end together, so each kind has one button. */
export function ActiveFaults(): ReactNode {
  const { gestures, common, ca } = useFullText();
  const faults = usePlayground(({ config }) => config?.faults) ?? [];
  return (
    <div
      role="group"
      aria-label={gestures.activeFaults}
      className="flex max-w-[52cqw] gap-1.5 overflow-x-auto [scrollbar-width:none]"
    >
      {FAULT_KINDS.map((kind) => {
        const active = faults.filter((fault) => fault.kind === kind);
        if (active.length === 0) return null;
        const end = Math.max(...active.map(({ until }) => until ?? Infinity));
        const places = active.flatMap(({ pool, zone, machineFamily, spot }) =>
          [pool ?? [], zone ?? [], machineFamily ?? (spot ? ca.classes.rule.spot : [])].flat(),
        );
        const details = common.enumerated([
          ...new Set(places),
          ...(end < Infinity ? [gestures.until(formatClock(end))] : []),
        ]);
        return (
          <button
            key={kind}
            type="button"
            title={details || undefined}
            aria-label={gestures.endNamed(gestures.faults[kind])}
            className="group flex shrink-0 rounded-full items-center -outline-offset-2 max-lg:h-11"
            onClick={() => act([{ recover: { fault: kind } }])}
          >
            <span className="flex h-7.5 items-center gap-1.5 rounded-full border border-danger/40 bg-danger-soft pr-1 pl-3 text-xs whitespace-nowrap text-danger-ink group-hover:border-danger">
              <span className="font-semibold">{gestures.faults[kind]}</span>
              {details && faults.length === active.length && (
                <span className="hidden max-w-40 truncate @5xl:inline">{details}</span>
              )}
              <span className="rounded-full bg-surface px-2 py-0.5 font-medium text-ink">{gestures.end}</span>
            </span>
          </button>
        );
      })}
    </div>
  );
}
