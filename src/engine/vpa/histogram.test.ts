import { expect, test } from 'vitest';
import { DAY } from '../../kube/duration';
import { addSample, createHistogram, occupiedRange, sumHistograms } from './histogram';

test('past 100 days the reference moves up, and weights keep their proportions', () => {
  const histogram = createHistogram('cpu');
  addSample(histogram, 1, 1, 0);
  addSample(histogram, 0.005, 1, 100 * DAY);
  addSample(histogram, 0.015, 1, 101 * DAY);
  expect(histogram.reference).toBe(101 * DAY);
  expect(histogram.weights.slice(0, 2)).toEqual([0.5, 1]);
  expect(occupiedRange(histogram)).toEqual([0, 1]);
});

test('histograms are summed at the later reference, and stay as they were', () => {
  const [older, newer] = [createHistogram('cpu'), createHistogram('cpu')];
  addSample(older, 0.005, 1, 0);
  addSample(newer, 0.005, 1, 2 * DAY);
  expect(sumHistograms('cpu', [older, newer]).total).toBe(1.25);
  expect([older.total, newer.total]).toEqual([1, 1]);
});
