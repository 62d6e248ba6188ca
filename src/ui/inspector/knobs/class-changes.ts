import { omitBy } from 'es-toolkit';
import type { Fault } from '../../../engine/cluster/world';
import { familyOf, GPUS, MACHINE_FAMILIES } from '../../../gke/machines';
import type { Priority } from '../../../kube/objects/compute-class';
import type { Change, Changes } from '../../../scenario/actions';

type Stockout = Changes['stockout'];

const withoutBlanks = (stockout: Stockout): Stockout => omitBy(stockout, (value) => value === undefined);

/** The narrowest stockout that takes all its machines. Null if no single one does. */
export function stockoutOf({ nodepools, machineType, machineFamily, gpu, spot }: Priority): Stockout | null {
  if (nodepools) return nodepools.length === 1 ? { pool: nodepools[0] } : null;
  const family = machineType
    ? familyOf(machineType)
    : (machineFamily ?? GPUS.find(({ type }) => type === gpu?.type)?.family);
  if (family !== undefined && !MACHINE_FAMILIES.includes(family)) return null;
  return withoutBlanks({ machineFamily: family, spot });
}

function covers(fault: Fault, rule: Priority): boolean {
  const wanted = stockoutOf(rule);
  const fields = ['pool', 'zone', 'machineFamily', 'spot'] as const;
  return (
    wanted !== null &&
    fault.kind === 'stockout' &&
    fields.every((field) => fault[field] === undefined || fault[field] === wanted[field])
  );
}

export const isOutOfStock = (faults: readonly Fault[], rule: Priority): boolean =>
  faults.some((fault) => covers(fault, rule));

/** `recover` ends every stockout, so those of other machines are started again. */
export function restock(faults: readonly Fault[], rule: Priority, time: number): Change[] {
  const others = faults.filter((fault) => fault.kind === 'stockout' && !covers(fault, rule));
  return [
    { recover: { fault: 'stockout' } },
    ...others.map(({ pool, zone, machineFamily, spot, quota, until }) => ({
      stockout: withoutBlanks({
        pool,
        zone,
        machineFamily,
        spot,
        quota,
        for: until ? Math.max(1, Math.ceil(until - time)) : undefined,
      }),
    })),
  ];
}

/** The scores stay in their places, so the two also swap their scores. */
export const swapPriorities = (priorities: readonly Priority[], first: number, second: number): Priority[] =>
  priorities.map(({ priorityScore }, index) => ({
    ...priorities[index === first ? second : index === second ? first : index],
    ...(priorityScore !== undefined && { priorityScore }),
  }));
