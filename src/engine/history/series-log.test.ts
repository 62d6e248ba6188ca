import { expect, test } from 'vitest';
import { pickPoints } from './extremes';
import { appendSample, copySeries, createSeriesLog, nextSampleAt, noteExtremes, toSeriesTable } from './series-log';
import { createRow } from './series';

const ROWS = { nodes: createRow(['nodes']), load: createRow(['load']) };

function rowOf(series, value) {
  ROWS[series].values[0] = value;
  return ROWS[series];
}

test.each([9000, 9005])('a series that lasts 20 s from second %i keeps its place, and no room before it', (from) => {
  const log = createSeriesLog();
  for (let time = 0; time < 11_000; time = nextSampleAt(log)) {
    appendSample(log, (write) => time >= from && time < from + 20 && write('pool', rowOf('nodes', 3)));
  }
  const table = toSeriesTable(log, 11_000, () => {});
  // The log has been thinned to a point every 10 s by now.
  expect(table['nodes/pool']).toEqual(table.time.map((time) => (time >= from && time < from + 20 ? 3 : 0)));
  expect(log.columns.get('pool').get('nodes').count).toBe(2);
});

test.each([3, 3000])('copies that each go on for %i samples keep only their own', (samples) => {
  const extend = (log, value, count) => {
    for (let index = 0; index < count; index++) appendSample(log, (write) => write('', rowOf('nodes', value)));
    return log;
  };
  const valuesOf = (log) => toSeriesTable(log, nextSampleAt(log), () => {}).nodes;
  const start = extend(createSeriesLog(), 1, 4);
  const [first, second] = [extend(copySeries(start), 2, samples), extend(copySeries(start), 3, samples)];
  expect(valuesOf(first)).toEqual(valuesOf(extend(extend(createSeriesLog(), 1, 4), 2, samples)));
  expect(valuesOf(second)).toEqual(valuesOf(extend(extend(createSeriesLog(), 1, 4), 3, samples)));
  expect(valuesOf(start)).toEqual([1, 1, 1, 1, 0]);
});

function logged(valueAt, seconds) {
  const log = createSeriesLog();
  for (let time = 0; time < seconds; time += 5)
    (time >= nextSampleAt(log) ? appendSample : noteExtremes)(log, (write) => write('', rowOf('load', valueAt(time))));
  return toSeriesTable(log, seconds, (write) => write('', rowOf('load', valueAt(seconds))));
}

test.each([5, 4005, 10_235, 20_475, 40_960, 70_015, 99_985])(
  'a peak at second %i and the outage after it outlast every thinning, near their time',
  (at) => {
    const { time, load } = logged((second) => (second === at ? 900 : second === at + 5 ? 0 : 100), 100_000);
    const chart = [...time.keys()].filter((index) => index % 8 === 0 || index === time.length - 1);
    expect(load.filter((value) => value !== 100).toSorted((a, b) => a - b)).toEqual([0, 900]);
    for (const value of [0, 900]) expect(Math.abs(time[load.indexOf(value)] - at)).toBeLessThanOrEqual(2 * time[1]);
    expect(new Set(pickPoints(load, chart))).toEqual(new Set([0, 100, 900]));
  },
);

test('a pool and an app of one name keep their own series', () => {
  const sample = (write) => [write('web', rowOf('nodes', 3)), write('web', rowOf('load', 50))];
  const log = createSeriesLog();
  appendSample(log, sample);
  expect(toSeriesTable(log, 5, sample)).toEqual({ time: [0, 5], 'nodes/web': [3, 3], 'load/web': [50, 50] });
});

test('a copy made between two points keeps the peak before it', () => {
  const log = createSeriesLog();
  const sample = (value) => (write) => write('', rowOf('load', value));
  while (log.intervalSeconds === 5) appendSample(log, sample(100));
  noteExtremes(log, sample(900));
  const copy = copySeries(log);
  for (const each of [log, copy]) {
    appendSample(each, sample(100));
    expect(toSeriesTable(each, nextSampleAt(each), sample(100)).load).toContain(900);
  }
});

test('a series that only rises keeps the value of each point’s own second', () => {
  const { time, load } = logged((second) => second, 100_000);
  expect(load).toEqual(time);
});
