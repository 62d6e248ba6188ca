import { expect, test } from 'vitest';
import { packDelta, packSeries, unpackDelta, unpackSeries } from './packing';

test('series arrive as they were, with their unknown values', () => {
  const table = { time: [0, 5, 10], 'cpu/web': [0.1, null, 1e21], nodes: [0, 3, 3] };
  expect(unpackSeries(structuredClone(packSeries(table)))).toEqual(table);
  expect(unpackSeries(packSeries({ time: [] }))).toEqual({ time: [] });
});

test('evidence arrives as it was, also in a copy of its decision and where it is infinite', () => {
  const changed = [
    { id: 0, evidence: { kind: 'a', name: '店\n', limit: null, shares: [0.1] } },
    { id: 1, evidence: { kind: 'c' } },
    { id: 2, evidence: { kind: 'b', limits: [{ max: Infinity }] } },
  ];
  const received = unpackDelta(structuredClone(packDelta({ firstId: 0, length: 3, changed, repeated: [] })));
  expect(received.changed.map((decision) => ({ ...decision }))).toMatchObject(changed);
});
