import { LIMITS } from '../../kube/schema/limits';
import { Refusal } from './notes';
import type { IsAmount } from './rates';
import { visitRows, type Row } from './rows';
import { findLayout, type Layout } from './structure';

/** Where each row holds one value of one series, a file may have more rows than a load has points. */
const MOST_ROWS = 1_000_000;
const SAMPLE_ROWS = 2000;

function countLines(text: string, most: number): number {
  const lineEnd = /\n|\r(?!\n)/g;
  let count = 0;
  while (count <= most && lineEnd.test(text)) count++;
  return count;
}

function sampleLayout(text: string, separator: string, isAmount: IsAmount): Layout {
  const sample: Row[] = [];
  visitRows(text, separator, (row) => sample.push(row) < SAMPLE_ROWS);
  return findLayout(sample, separator, () => {}, isAmount);
}

/** Counts each series' times without keeping the rows, which for a file of the largest size would take gigabytes. */
export function refuseIfTooLong(text: string, separator: string, isAmount: IsAmount): void {
  if (countLines(text, LIMITS.listItems) <= LIMITS.listItems) return;
  const { body, times, labels } = sampleLayout(text, separator, isAmount);
  const timeIndexes = times.flatMap(({ date, clock }) => [...date, ...clock]);
  const counts = new Map<string, { time: string; count: number }>();
  let rows = 0;
  visitRows(text, separator, ({ line, cells }) => {
    const name = labels.map(({ index }) => cells[index]).join();
    // Rows of one second make one point.
    const time = timeIndexes
      .map((index) => cells[index]?.replace(/(?<=:\d\d|^\d{10})[.,]\d+|(?<=^\d{10})\d+$/, ''))
      .join();
    if (line < (body[0]?.line ?? 0) || !/\d/.test(time)) return true;
    const before = counts.get(name);
    const count = (before?.count ?? 0) + (before?.time === time ? 0 : 1);
    counts.set(name, { time, count });
    const most = count > LIMITS.listItems ? LIMITS.listItems : ++rows > MOST_ROWS ? MOST_ROWS : null;
    if (most) throw new Refusal({ code: 'traffic-too-long', values: { most } }, line);
    return true;
  });
}
