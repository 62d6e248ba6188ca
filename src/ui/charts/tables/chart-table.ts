import type { SeriesName, SeriesTable } from '../../../engine/history/series';
import type { Catalog } from '../../../text/catalog';
import { formatClock } from '../../../text/format';
import { keyOf, nameOf, VALUE_FORMATS, type ChartSpec } from '../specs/chart-spec';
import { measuredAt } from '../specs/measured';
import { tabulate, type Column, type Table } from './table';

/** All that a chart draws, without the samples that only repeat the one before. The last sample is always kept. */
export function chartTable(spec: ChartSpec, series: SeriesTable, t: Catalog, goTo: (time: number) => void): Table {
  const words = t.workshop.tables;
  const { unit, lines, band, events = [], measured = [] } = spec;
  const column = (heading: string, name: SeriesName, format = VALUE_FORMATS[unit]): Column<number> => [
    heading,
    (sample) => {
      const value = series[name]?.[sample] ?? null;
      return value === null ? t.stage.charts.noValue : format(value);
    },
  ];
  const timeOf = (sample: number): number => series.time[sample] ?? 0;
  const values = [
    ...lines.map((line) => column(line.label, line.series)),
    ...measured.map(({ label, points }): Column<number> => [
      label,
      (sample) => {
        const value = measuredAt(points, timeOf(sample));
        return value === undefined ? t.stage.charts.noValue : VALUE_FORMATS[unit](value);
      },
    ]),
    ...(band ? [column(words.lower(band.label), band.lower), column(words.upper(band.label), band.upper)] : []),
    ...events.map((event) => column(event.label, event.series, VALUE_FORMATS.count)),
  ];
  const samples = [...series.time.keys()].filter(
    (sample) =>
      sample === 0 || sample === series.time.length - 1 || values.some(([, cell]) => cell(sample) !== cell(sample - 1)),
  );
  const columns: Column<number>[] = [[words.columns.time, (sample) => formatClock(timeOf(sample))], ...values];
  return {
    id: keyOf(spec),
    title: nameOf(spec),
    ...tabulate(samples, columns, (sample) => goTo(timeOf(sample))),
  };
}
