import { expect, test } from 'vitest';
import { appendSample, copySeries, createSeriesLog, nextSampleAt, toSeriesTable } from './series-log';

test.each([9000, 9005])('a series that lasts 20 s from second %i keeps its place, and no room before it', (from) => {
  const log = createSeriesLog();
  for (let time = 0; time < 11_000; time = nextSampleAt(log)) {
    appendSample(log, (write) => time >= from && time < from + 20 && write('pool')('nodes', time));
  }
  const table = toSeriesTable(log, 11_000, () => {});
  // The log has been thinned to a point every 10 s by now.
  expect(table['nodes/pool']).toEqual(table.time.map((time) => (time >= from && time < from + 20 ? time : 0)));
  expect(log.columns.get('pool').get('nodes').values).toHaveLength(2);
});

test.each([3, 3000])('copies that each go on for %i samples keep only their own', (samples) => {
  const extend = (log, value, count) => {
    for (let index = 0; index < count; index++) appendSample(log, (write) => write('')('nodes', value));
    return log;
  };
  const valuesOf = (log) => toSeriesTable(log, nextSampleAt(log), () => {}).nodes;
  const start = extend(createSeriesLog(), 1, 4);
  const [first, second] = [extend(copySeries(start), 2, samples), extend(copySeries(start), 3, samples)];
  expect(valuesOf(first)).toEqual(valuesOf(extend(extend(createSeriesLog(), 1, 4), 2, samples)));
  expect(valuesOf(second)).toEqual(valuesOf(extend(extend(createSeriesLog(), 1, 4), 3, samples)));
  expect(valuesOf(start)).toEqual([1, 1, 1, 1, 0]);
});
