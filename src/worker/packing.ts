import { chunk, once } from 'es-toolkit';
import type { Decision, Evidence } from '../engine/history/decision';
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
    const column = (): (number | null)[] =>
      Array.from(values.subarray(place * length, (place + 1) * length), (value) =>
        Number.isNaN(value) ? null : value,
      );
    Object.defineProperty(table, name, { enumerable: true, get: once(column) });
  }
  return table as SeriesTable;
}

interface PackedDecision extends Omit<Decision, 'evidence'> {
  /** The evidence of many decisions, as lines of JSON. Bytes are outside the heap, so the collector never moves them. */
  lines: Uint8Array;
  /** Where its own line begins. */
  start: number;
  parsed: Evidence | null;
}

export interface PackedDelta extends Omit<DecisionDelta, 'changed'> {
  changed: PackedDecision[];
}

/** JSON has no infinity. */
const isFinite = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).every(isFinite)
    : typeof value !== 'number' || Number.isFinite(value);

const NEWLINE = 0x0a;

/** Their text is then short-lived, however many there are. */
const PACKED_AT_ONCE = 64;

function packDecisions(decisions: Decision[]): PackedDecision[] {
  const lines = new TextEncoder().encode(decisions.map(({ evidence }) => `${JSON.stringify(evidence)}\n`).join(''));
  let next = 0;
  return decisions.map(({ evidence, ...rest }) => {
    const start = next;
    next = lines.indexOf(NEWLINE, start) + 1;
    return { ...rest, lines, start, parsed: isFinite(evidence) ? null : evidence };
  });
}

export const packDelta = (delta: DecisionDelta): PackedDelta => ({
  ...delta,
  changed: chunk(delta.changed, PACKED_AT_ONCE).flatMap(packDecisions),
});

const EVIDENCE = {
  enumerable: true,
  get(this: PackedDecision): Evidence {
    const { lines, start } = this;
    this.parsed ??= JSON.parse(
      new TextDecoder().decode(lines.subarray(start, lines.indexOf(NEWLINE, start))),
    ) as Evidence;
    return this.parsed;
  },
};

/** A search through many decisions should test their other fields before their evidence. */
export const unpackDelta = (delta: PackedDelta): DecisionDelta => ({
  ...delta,
  changed: delta.changed.map((each) => Object.defineProperty(each, 'evidence', EVIDENCE) as PackedDecision & Decision),
});
