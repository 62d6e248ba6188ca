import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxOf, layOut, lensAt, slotsIn } from './layout';

const ROOM = { width: 910, maxHeight: 156, phone: false };

/** Each pool is given by its slots in each zone. */
const outlineOf = (...pools) => ({
  zones: pools[0].map((_, index) => `zone-${index}`),
  pools: pools.map((slots, index) => ({ name: `pool-${index}`, lines: 2, slots })),
  nodes: pools.flat().reduce((sum, slots) => sum + slots, 0),
});

test.each([
  { pools: [[2]], detail: 'bars' },
  { pools: [[30]], detail: 'bars' },
  { pools: [[10, 10, 10]], detail: 'bars' },
  { pools: [[3], [4], [1], [0]], detail: 'bars' },
  { pools: [[3], [5], [1], [0]], detail: 'tiles' },
  { pools: [[11, 10, 10]], detail: 'tiles' },
  { pools: [[34, 33, 33]], detail: 'tiles' },
  { pools: [[34, 34, 33]], detail: 'cells' },
  { pools: [[1250, 1250, 1250, 1250]], detail: 'cells' },
])('$pools fits a small screen as $detail', ({ pools, detail }) => {
  const { grid, width, height } = layOut(outlineOf(...pools), ROOM);
  expect([grid.detail, width]).toEqual([detail, ROOM.width]);
  expect(height).toBeLessThanOrEqual(ROOM.maxHeight);
});

test('a fourth zone of bars scrolls, and on a phone is another row', () => {
  const outline = outlineOf([1, 1, 1, 1]);
  expect(layOut(outline, ROOM).width).toBeGreaterThan(ROOM.width);
  const { width, rows } = layOut(outline, { width: 366, maxHeight: 300, phone: true });
  expect([width, new Set(rows[0].zones.map(({ y }) => y)).size]).toEqual([366, 4]);
});

test('a group’s heading goes above its first pool', () => {
  const outline = outlineOf([1], [1], [1]);
  outline.pools[1].group = outline.pools[2].group = 'Priority 1';
  expect(layOut(outline, ROOM).rows.map(({ group }) => group)).toEqual([undefined, 'Priority 1', undefined]);
});

test('zooming in turns cells into tiles, and then into bars', () => {
  const { grid } = layOut(outlineOf([1000, 1000, 1000]), ROOM);
  const details = Array.from({ length: 48 }, (_, step) => lensAt(grid, step + 1).detail);
  expect([...new Set(details)]).toEqual(['cells', 'tiles', 'bars']);
});

test('every node lies inside its zone and row, and is found at its own place', () => {
  const slots = fc.oneof(fc.nat(6), fc.nat(900), fc.constant(null));
  const pools = fc
    .integer({ min: 1, max: 5 })
    .chain((zones) =>
      fc.array(fc.array(slots, { minLength: zones, maxLength: zones }), { minLength: 1, maxLength: 5 }),
    );
  const room = fc.record({ width: fc.integer({ min: 300, max: 2000 }), maxHeight: fc.nat(600), phone: fc.boolean() });
  fc.assert(
    fc.property(pools, room, (given, size) => {
      const { grid, rows } = layOut(outlineOf(...given), size);
      for (const { zones, height } of rows) {
        for (const zone of zones.filter((each) => each.slots > 0)) {
          for (const slot of [Math.min(grid.columns, zone.slots) - 1, zone.slots - 1]) {
            const box = boxOf(grid, zone, slot);
            expect(box.x + box.width).toBeLessThanOrEqual(zone.x + zone.width);
            expect(box.y + box.height).toBeLessThanOrEqual(height);
            expect(slotsIn(grid, zone, { ...box, width: 0, height: 0 })).toEqual([slot]);
          }
        }
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
