import { GI, KI, MI } from '../../kube/quantity';
import type { TrafficChoices } from '../traffic-csv/choices';
import type { Column } from '../traffic-csv/columns';
import type { Observe } from '../traffic-csv/notes';
import { risesLikeCounter } from '../traffic-csv/period';
import { recordingOf, type Recording } from '../traffic-csv/points';
import { findDecimalMark, isGap, looksLikeRate, parseRate, type IsAmount } from '../traffic-csv/rates';
import { Unreadable, type Metric } from './metrics';

// Reads a column of CPU, memory or replicas, whose unit is in its cells or its heading.

type Resource = Exclude<Metric, 'load'>;

/** What one of each unit is in millicores, mebibytes or pods. The first is the unit of a plain number. */
const UNITS: Record<Resource, [names: string, size: number][]> = {
  cpu: [
    ['cores?|vcpus?|cpus|(?<=\\d ?)cpu|kerne|コア', 1000],
    ['m|milli(?:[ -]?(?:cores?|cpus?))?|mcores?|mcpus?|ミリコア', 1],
    ['[uμ]|microcores?', 1e-3],
    ['n|nanocores?', 1e-6],
  ],
  memory: [
    ['b|bytes?|バイト', 1 / MI],
    ['kib?|kibibytes?', KI / MI],
    ['mib?|mebibytes?', 1],
    ['gib?|gibibytes?', GI / MI],
    ['tib?', (KI * GI) / MI],
    ['kb?|kilobytes?', 1e3 / MI],
    ['mb?|megabytes?', 1e6 / MI],
    ['gb?|gigabytes?', 1e9 / MI],
    ['tb?', 1e12 / MI],
  ],
  replicas: [['pods?|replicas?', 1]],
};

const patternsOf = (resource: Resource, pattern: (names: string) => string): [RegExp, number][] =>
  UNITS[resource].map(([names, size]) => [new RegExp(pattern(names), 'i'), size]);

function unitSplitter(resource: Resource): (text: string) => { text: string; size?: number } {
  const units = patternsOf(resource, (names) => `(?<=\\d) ?(?:${names})$`);
  return (text) => {
    const unit = /\d$/.test(text) ? undefined : units.find(([name]) => name.test(text));
    return unit ? { text: text.replace(unit[0], ''), size: unit[1] } : { text };
  };
}

export function amountTest(metric: Metric): IsAmount {
  if (metric === 'load') return looksLikeRate;
  const split = unitSplitter(metric);
  // A percentage counts, so that it is refused by name.
  return (text) => looksLikeRate(split(text.replace(/ ?%$/, '')).text);
}

/** The heading, the lines above it, and then the titles. Labels and the workload's own name may look like units. */
const headingsOf = ({ heading, captions, titles }: Column, app: string): string[] =>
  [heading, ...captions.slice(0, -1), ...titles.map((title) => title.replace(/(?<![\w(])\w(?!\w)/g, ''))].map((text) =>
    text
      .replace(/\{.*\}/, ' ')
      .toLowerCase()
      .replace(new RegExp(`(?<![a-z\\d])${app.replace(/^.*\//, '').replaceAll('.', '\\.')}(?![a-z\\d])`), ' '),
  );

function sizeInHeadings(headings: string[], resource: Resource): number {
  const units = patternsOf(resource, (names) => `(?:^|[ _([/])(?:${names})(?:$|[ _)\\],])`);
  // `memory_bytes (MiB)` names two units, and means the one that is not the default.
  const named = headings.map((text) => units.findLast(([name]) => name.test(text))).find(Boolean);
  return (named ?? units[0])?.[1] ?? 1;
}

export function readAmounts(
  column: Column,
  metric: Metric,
  app: string,
  choices: TrafficChoices,
  observe: Observe,
): Recording {
  if (metric === 'load') return recordingOf(column, choices, observe);
  const headings = headingsOf(column, app);
  const split = unitSplitter(metric);
  const cells = column.cells().map((cell) => ({ ...cell, written: cell.text, ...split(cell.text) }));
  if (/%|percent|utili[sz]ation|使用率/.test(headings[0] ?? '') || cells.some(({ text }) => text.endsWith('%')))
    throw new Unreadable({ code: 'share', values: { column: column.name } });
  const usualSize = sizeInHeadings(headings, metric);
  const mark = choices.decimal ?? findDecimalMark(cells, column.separator);
  const plain = cells.map(({ at, line, text, written, size = usualSize }) => {
    if (isGap(text)) return { at, line, text };
    const parsed = parseRate(text, mark);
    if (!parsed || parsed.unit)
      throw new Unreadable({ code: 'bad-value', values: { metric, column: column.name, found: written }, line });
    return { at, line, text: String(parsed.amount * size) };
  });
  const amounts = plain.flatMap(({ text }) => (isGap(text) ? [] : Number(text)));
  if (metric === 'memory' && amounts.some(Boolean) && amounts.every((mebibytes) => mebibytes < 1))
    throw new Unreadable({ code: 'not-bytes', values: { column: column.name } });
  const isCounter = metric === 'cpu' && /^\w+_seconds_total\b/.test(column.heading) && risesLikeCounter(amounts);
  const per = isCounter ? 'counter' : 'second';
  return recordingOf({ ...column, captions: [], cells: () => plain }, { ...choices, decimal: 'point', per }, observe);
}
