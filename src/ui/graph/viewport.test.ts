import { expect, test } from 'vitest';
import { within, zoomedOn } from './viewport';

const PANE = { width: 1000, height: 400 };
const START = { x: 0, y: 0, zoom: 1 };

test('a small anchor comes to the middle, wherever it was', () => {
  // Its middle, at 950 and 380, is then at 1,900 and 760.
  expect(zoomedOn(START, 2, PANE, { x: 900, y: 370, width: 100, height: 20 })).toEqual({ x: -1400, y: -560, zoom: 2 });
});

test('an anchor larger than the pane keeps the part that is in the middle', () => {
  const zoomed = zoomedOn(START, 2, PANE, { x: -3000, y: -50, width: 5000, height: 900 });
  expect(zoomed).toEqual({ x: -500, y: -200, zoom: 2 });
  expect(zoomedOn(START, 2, PANE)).toEqual(zoomed);
});

test('no empty space beyond the graph comes into view', () => {
  const kept = within(
    { x: -1400, y: 30, zoom: 2 },
    [
      [-24, -6],
      [1000, 400],
    ],
    PANE,
  );
  expect(kept).toEqual({ x: -1000, y: 12, zoom: 2 });
});
