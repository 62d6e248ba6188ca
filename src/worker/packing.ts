import { chunk, once } from 'es-toolkit';
import type { Decision, Evidence } from '../engine/history/decision';
import { withNulls } from '../engine/history/extremes';
import type { SeriesTable } from '../engine/history/series';
import type { DecisionDelta } from './decision-delta';

// The page reads little of the series and the evidence that it is sent. As objects they would take it milliseconds to
// receive, and as long again to collect, so they travel flat and are unpacked when they are first read.

export interface PackedSeries {
  names: string[];
  /** One column after the other. NaN stands for null. */
  values: Float64Array;
}

export function packSeries(table: SeriesTable): PackedSeries {
  const [names, { length }] = [Object.keys(table), table.time];
  const values = new Float64Array(names.length * length);
  let at = 0;
  for (const column of Object.values(table))
    for (let index = 0; index < length; index++) values[at++] = column[index] ?? NaN;
  return { names, values };
}

export function unpackSeries({ names, values }: PackedSeries): SeriesTable {
  const length = values.length / names.length;
  const table = {};
  for (const [place, name] of names.entries()) {
    const column = (): (number | null)[] => withNulls(values.subarray(place * length, (place + 1) * length));
    Object.defineProperty(table, name, { enumerable: true, get: once(column) });
  }
  return table as SeriesTable;
}

/** Some consecutive decisions. */
interface Batch {
  /** A JSON list of `Heading`s. */
  headings: string;
  /** Their evidence, as lines of JSON. Bytes are outside the heap, so the collector never moves them. */
  lines: Uint8Array;
  /** By id, the evidence that JSON would change. */
  exact: Map<number, Evidence>;
}

interface Heading extends Omit<Decision, 'evidence'> {
  lines: Uint8Array | null;
  /** Where its line begins. */
  start: number;
  parsed: Evidence | null;
}

export interface PackedDelta extends Omit<DecisionDelta, 'changed'> {
  changed: Batch[];
}

/** JSON has no infinity. */
const isFinite = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).every(isFinite)
    : typeof value !== 'number' || Number.isFinite(value);

const NEWLINE = 0x0a;

/** Their text is then short-lived, however many there are. */
const PACKED_AT_ONCE = 64;

function packBatch(decisions: Decision[]): Batch {
  const lines = new TextEncoder().encode(decisions.map(({ evidence }) => `${JSON.stringify(evidence)}\n`).join(''));
  const exact = new Map<number, Evidence>();
  let next = 0;
  const headings = decisions.map(({ evidence, ...rest }): Heading => {
    const start = next;
    next = lines.indexOf(NEWLINE, start) + 1;
    if (!isFinite(evidence)) exact.set(rest.id, evidence);
    return { ...rest, lines: null, start, parsed: null };
  });
  return { headings: JSON.stringify(headings), lines, exact };
}

export const packDelta = (delta: DecisionDelta): PackedDelta => ({
  ...delta,
  changed: chunk(delta.changed, PACKED_AT_ONCE).map(packBatch),
});

const EVIDENCE = {
  enumerable: true,
  get(this: Heading): Evidence {
    const { lines, start } = this;
    this.parsed ??= JSON.parse(
      new TextDecoder().decode(lines?.subarray(start, lines.indexOf(NEWLINE, start))),
    ) as Evidence;
    return this.parsed;
  },
};

function unpackBatch({ headings, lines, exact }: Batch): Decision[] {
  return (JSON.parse(headings) as Heading[]).map((heading) => {
    heading.lines = lines;
    heading.parsed = exact.get(heading.id) ?? null;
    return Object.defineProperty(heading, 'evidence', EVIDENCE) as Heading & Decision;
  });
}

/** A search through many decisions should test their other fields before their evidence. */
export const unpackDelta = (delta: PackedDelta): DecisionDelta => ({
  ...delta,
  changed: delta.changed.flatMap(unpackBatch),
});
