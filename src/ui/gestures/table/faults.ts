import { Flame, HeartPulse, Timer } from 'lucide-react';
import type { Fault } from '../../../engine/cluster/world';
import { FAULT_KINDS, type Change, type FaultKind } from '../../../scenario/actions';
import { entry, group, type Context, type Entry } from './entry';
import { FaultEditor, form } from './forms';

interface Place {
  pool?: string;
  zone?: string;
}

const isOfAnyMachine = ({ machineFamily, spot }: Fault): boolean => (machineFamily ?? spot) === undefined;

export const recovery = (fault: FaultKind, { words }: Context): Entry => ({
  id: `recover ${fault}`,
  label: words.recover(fault),
  icon: HeartPulse,
  changes: [{ recover: { fault } }],
});

/** Starts the fault, or ends it if it already covers the place. The Fault chip only ever starts one. */
export function fault(kind: FaultKind, place: Place, context: Context, isDropped = true): Entry | false {
  const { config, shows, words } = context;
  const covers = ({ pool = place.pool, zone = place.zone }: Place): boolean =>
    pool === place.pool && zone === place.zone;
  if (config.faults.some((active) => active.kind === kind && isOfAnyMachine(active) && covers(active)))
    return recovery(kind, context);
  return (
    (shows('cluster') || (place.pool !== undefined && shows('pools'))) &&
    entry(context, kind, Flame, {
      says: kind === 'loseZone' ? undefined : words.effects[kind],
      chip: isDropped ? 'fault' : undefined,
      changes: [{ [kind]: place } as Change],
    })
  );
}

export function timedFaults(context: Context): Entry | false {
  const { shows, words } = context;
  const forms = FAULT_KINDS.map((kind) => ({
    id: kind,
    label: words.form(words.labels[kind]),
    ...form(FaultEditor, (config) => ({ kind, config })),
  }));
  return shows('cluster') && group(context, 'timedFault', Timer, forms);
}
