import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { routeEdges } from './edges';
import { cellOf, cellsIn, detailAt, isInRange, magnification, slotAt } from './grid';
import { chooseFit, layOutWithRoom, type Box, type Grid, type Outline } from './layout';
import { packPods } from './pod-packing';

const LAPTOP = { width: 812, height: 490 };
const PHONE = { width: 358, height: 520 };

function outlineOf(apps: number, ...poolSizes: number[]): Outline {
  return {
    apps: Array.from({ length: apps }, (_, index) => `app-${index}`),
    figures: 1,
    pools: poolSizes.map((slots, index) => ({ name: `pool-${index}`, slots, limit: 0, tagged: index % 2 === 1 })),
  };
}

const fitted = (outline: Outline, panel = LAPTOP) => layOutWithRoom(outline, panel, chooseFit(outline, panel));

const overlap = (a: Box, b: Box) =>
  a.x + 0.01 < b.x + b.width &&
  b.x + 0.01 < a.x + a.width &&
  a.y + 0.01 < b.y + b.height &&
  b.y + 0.01 < a.y + a.height;

function expectApartAndWithin(boxes: Box[], width: number, height: number) {
  boxes.forEach((box, index) => {
    expect(box.x + box.width).toBeLessThanOrEqual(width + 0.02);
    expect(box.y + box.height).toBeLessThanOrEqual(height + 0.02);
    expect(boxes.slice(index + 1).some((other) => overlap(box, other))).toBe(false);
  });
}

describe('the fitted layout', () => {
  test.each([
    { name: 'a few nodes show their pods', nodes: 5, detail: 'pods' },
    { name: 'twenty nodes still show their pods', nodes: 20, detail: 'pods' },
    { name: 'sixty nodes become tiles', nodes: 60, detail: 'tiles' },
    { name: 'a thousand nodes become a heat map', nodes: 1000, detail: 'heat' },
    { name: 'five thousand nodes fit too', nodes: 5000, detail: 'heat' },
  ])('$name, with text at full size', ({ nodes, detail }) => {
    const { fit, pools } = fitted(outlineOf(3, nodes));
    expect(detailAt(pools[0].grid, fit.zoom)).toBe(detail);
    expect(fit.zoom).toBe(1);
  });

  test('keeps every card inside the panel and apart from the others', () => {
    const poolSizes = fc.array(fc.nat(400), { maxLength: 8 });
    fc.assert(
      fc.property(fc.nat(40), poolSizes, fc.constantFrom(LAPTOP, PHONE), (apps, sizes, panel) => {
        const { fit, workloads, pending, pools } = fitted(outlineOf(apps, ...sizes), panel);
        const boxes = [...workloads, ...pools].map(({ box }) => box);
        expectApartAndWithin([...boxes, pending], panel.width / fit.zoom, panel.height / fit.zoom);
      }),
      { seed: 1 },
    );
  });

  const growing = (slots: number, limit: number) =>
    fitted({ ...outlineOf(1), pools: [{ name: 'main', slots, limit, tagged: false }] }).pools[0];

  test.each([6, 10, 1000])('leaves a node in its place as a pool grows towards a limit of %d', (limit) => {
    expect(cellOf(growing(Math.min(limit, 9), limit).grid, 3)).toEqual(cellOf(growing(4, limit).grid, 3));
  });

  test('shows all of the room to grow if it fits, and else the rest of the row', () => {
    expect([growing(4, 10).places, growing(4, 1000).places]).toEqual([10, 6]);
  });

  test('puts pools beside the workloads, but below them on a phone', () => {
    expect(fitted(outlineOf(2, 3)).pools[0].box.y).toBe(0);
    expect(fitted(outlineOf(2, 3), PHONE).pools[0].box).toMatchObject({ x: 0, width: 358 });
  });
});

describe('a grid of nodes', () => {
  const grid: Grid = { left: 10, top: 40, columns: 10, rows: 50, gap: 2, cell: { width: 18, height: 8 } };

  test('finds the slot under a point', () => {
    expect(cellOf(grid, 23)).toEqual({ x: 70, y: 60, width: 18, height: 8 });
    expect(slotAt(grid, 75, 64)).toBe(23);
  });

  test('stays a heat map for longer if its tiles could fill the screen', () => {
    expect([3, 5, 6].map((zoom) => detailAt(grid, zoom))).toEqual(['heat', 'heat', 'pods']);
  });

  test('shows more as the user zooms in, without enlarging the text', () => {
    expect([1, 3, 6].map((zoom) => detailAt({ ...grid, rows: 10 }, zoom))).toEqual(['heat', 'tiles', 'pods']);
    expect([0.5, 3.1, 6].map((zoom) => magnification(grid, zoom))).toEqual([1, 3, 6]);
  });

  test('draws only the cells in view and their neighbours', () => {
    const range = cellsIn(grid, { x: 75, y: 145, width: 20, height: 10 });
    expect(range).toEqual([2, 5, 9, 12]);
    expect([92, 91, 82, 125, 126].map((slot) => isInRange(grid, range, slot))).toEqual([
      true,
      false,
      false,
      true,
      false,
    ]);
  });
});

describe('pods in a node', () => {
  const area = { width: 158, height: 38 };

  test('are as wide as their share of two rows', () => {
    expect(packPods([0.25, 0.125, 0.25], area)).toEqual([
      { x: 0, y: 0, width: 78, height: 18 },
      { x: 80, y: 0, width: 38, height: 18 },
      { x: 0, y: 20, width: 78, height: 18 },
    ]);
  });

  test('share one tall row when a pod needs over half the node', () => {
    expect(packPods([0.75], area)).toEqual([{ x: 0, y: 0, width: 118, height: 38 }]);
  });

  test('all stay inside it and apart, up to the 110 that a node holds', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(1000), { maxLength: 110 }), (requests) => {
        const total = Math.max(
          1000,
          requests.reduce((sum, request) => sum + request, 0),
        );
        const boxes = packPods(
          requests.map((request) => request / total),
          area,
        );
        expect(boxes).toHaveLength(requests.length);
        expectApartAndWithin(boxes, area.width, area.height);
      }),
      { seed: 1 },
    );
  });
});

test('edges join workloads to the pools that hold them, and pending pods to the pools they wait for', () => {
  const routes = routeEdges(fitted(outlineOf(2, 2, 1)), {
    apps: [
      { app: 'app-0', pools: ['pool-0', 'pool-1'], pending: true },
      { app: 'app-1', pools: [], pending: false },
    ],
    awaitedPools: ['pool-1'],
  });
  expect(routes.map(({ source, target, waiting }) => [source, target, waiting])).toEqual([
    ['workload:app-0', 'pool:pool-0', false],
    ['workload:app-0', 'pool:pool-1', false],
    ['pending', 'pool:pool-1', true],
    ['workload:app-0', 'pending', true],
  ]);
});
