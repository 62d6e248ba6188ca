import { expect, test, vi } from 'vitest';
import { english } from '../../../text/catalog';
import type { ChartSpec } from '../specs/chart-spec';
import { withMeasured } from '../specs/measured';
import { chartTable } from './chart-table';

const spec: ChartSpec = {
  id: 'cpu',
  title: 'CPU',
  unit: 'millicores',
  lines: [{ series: 'cpuUsed/web', label: 'used', color: '', look: 'solid' }],
  band: { lower: 'vpaCpuLower/web', upper: 'vpaCpuUpper/web', label: 'bounds', color: '' },
  events: [{ series: 'evictions/web', label: 'evictions', symbol: '', color: '' }],
};

test('a chart’s table has its lines, band and events, and skips samples that repeat', () => {
  const series = {
    time: [0, 15, 30, 45, 60],
    'cpuUsed/web': [250, 250.2, 400, 400, 400],
    'vpaCpuLower/web': [null, null, 100, 100, 100],
    'vpaCpuUpper/web': [null, null, 900, 900, 900],
    'evictions/web': [0, 0, 1, 1, 1],
  };
  const goTo = vi.fn();
  const { headings, rows } = chartTable(spec, series, english, goTo);
  const { noValue } = english.stage.charts;
  expect([headings, ...rows.map(({ cells }) => cells)]).toEqual([
    ['Time', 'used', 'bounds, lower', 'bounds, upper', 'evictions'],
    ['0:00', '250m', noValue, noValue, '0'],
    ['0:30', '400m', '100m', '900m', '1'],
    ['1:00', '400m', '100m', '900m', '1'],
  ]);
  rows[1]?.choose();
  expect(goTo).toHaveBeenCalledWith(30);
});

test('what was measured of a chart’s series gets a column', () => {
  const measured = withMeasured(
    { ...spec, band: undefined, events: [] },
    { 'cpuUsed/web': [[10, 270]], 'cpuUsed/api': [[0, 1]] },
    english,
  );
  const { headings, rows } = chartTable(measured, { time: [0, 15], 'cpuUsed/web': [250, 250] }, english, vi.fn());
  expect([headings, ...rows.map(({ cells }) => cells)]).toEqual([
    ['Time', 'used', 'measured'],
    ['0:00', '250m', english.stage.charts.noValue],
    ['0:15', '250m', '270m'],
  ]);
});
