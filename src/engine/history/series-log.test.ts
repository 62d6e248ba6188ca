import { expect, test } from 'vitest';
import { appendSample, createSeriesLog, nextSampleAt, toSeriesTable } from './series-log';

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
