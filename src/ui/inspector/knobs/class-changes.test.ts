import { expect, test } from 'vitest';
import type { Fault } from '../../../engine/cluster/world';
import { isOutOfStock, restock, swapPriorities } from './class-changes';

const SPOT_N2 = { machineType: 'n2-standard-4', spot: true };
const stockout = (fields: Partial<Fault>): Fault => ({ kind: 'stockout', until: null, ...fields });

test('a priority is out of stock only if a fault takes all its machines', () => {
  const faults = [{ spot: true }, { machineFamily: 'n2' }, { machineFamily: 'e2' }, { zone: 'us-central1-a' }];
  expect(faults.map((fields) => isOutOfStock([stockout(fields)], SPOT_N2))).toEqual([true, true, false, false]);
});

test('restocking one priority leaves the other stockouts their remaining time', () => {
  const faults = [stockout({ machineFamily: 'n2' }), stockout({ machineFamily: 'c3', until: 500 })];
  expect(restock(faults, SPOT_N2, 200)).toEqual([
    { recover: { fault: 'stockout' } },
    { stockout: { machineFamily: 'c3', for: 300 } },
  ]);
});

test('scored priorities swap their scores', () => {
  const scored = [
    { spot: true, priorityScore: 9 },
    { spot: false, priorityScore: 1 },
  ];
  expect(swapPriorities(scored, 1, 0)).toEqual([
    { spot: false, priorityScore: 9 },
    { spot: true, priorityScore: 1 },
  ]);
});
