import { expect, onTestFinished, test } from 'vitest';
import { EMPTY_SCENARIO } from '../../scenario/scenario';
import { usePlayground } from '../state/store';
import { unzoomedEnd, zoomByKey } from './time-range';

const at = (horizon: number) =>
  ({ scenario: { ...EMPTY_SCENARIO, duration: 2100 }, horizon, seekingTo: null, playing: false, speed: 30 }) as const;

test('the axis grows with the run up to the scenario’s end, and beyond it only if the run does', () => {
  expect([0, 295, 400, 1900, 2100, 2200].map((horizon) => unzoomedEnd(at(horizon)))).toEqual([
    360, 360, 600, 2100, 2100, 2700,
  ]);
  expect(unzoomedEnd({ ...at(0), playing: true, speed: 'max' })).toBe(2100);
});

test('zooming out stops at the unzoomed axis, and then goes on to the whole scenario', () => {
  onTestFinished(() => usePlayground.setState(usePlayground.getInitialState()));
  usePlayground.setState({ ...at(400), zoomRange: null });
  const ranges = '++-----++'.split('').map((key) => {
    zoomByKey({ key, ctrlKey: false, metaKey: false }, 400);
    return usePlayground.getState().zoomRange;
  });
  expect(ranges).toEqual([
    [200, 500],
    [300, 450],
    [200, 500],
    null,
    [0, 1200],
    [0, 2100],
    [0, 2100],
    [200, 1250],
    null,
  ]);
  expect(zoomByKey({ key: '+', ctrlKey: true, metaKey: false }, 400)).toBe(false);
});
