import type { Remark, Severity } from '../import/notes';
import type { Counting } from './period';

export interface TrafficNoteValues {
  'traffic-imported': { app: string; column: string; points: number; seconds: number; peak: number; per: Counting };
  'traffic-cost': { app: string; cpuPerRequest: string };
  'traffic-in-seconds': { found: string };
  /** `isZoneAssumed` if a file names no zone. */
  'traffic-clock': { startTime: string; isZoneAssumed: boolean };
  'traffic-which-zone': { found: string; zones: string[] };
  'traffic-which-time-unit': { found: string };
  'traffic-per-second': { column: string };
  'traffic-which-period': { column: string };
  'traffic-which-repeats': { count: number; found: string };
  'traffic-spreadsheet': object;
  'traffic-too-long': { most: number };
  'traffic-prometheus': { cause: 'syntax' | 'error' | 'instant' | 'empty' | 'samples'; found: string };
  'traffic-gaps': { column: string; count: number; found: string };
  'traffic-repeats': { count: number; found: string };
  'traffic-footer': { found: string };
  'traffic-cut-short': { duration: number; seconds: number };
  'traffic-no-table': object;
  'traffic-too-short': { column: string };
  'traffic-open-quote': object;
  'traffic-too-wide': { most: number };
  'traffic-ragged': { found: number; expected: number };
  'traffic-bad-time': { found: string };
  'traffic-bad-rate': { column: string; found: string };
  'traffic-which-dates': { found: string };
  'traffic-which-decimal': { found: string };
  /** `found` is a name that was asked for and is not there. */
  'traffic-which-column': { found: string | null; columns: string[] };
  'traffic-which-app': { found: string | null; apps: string[] };
  'traffic-twice': { app: string };
}

export const TRAFFIC_SEVERITIES: Record<keyof TrafficNoteValues, Severity> = {
  'traffic-imported': 'imported',
  'traffic-cost': 'assumed',
  'traffic-in-seconds': 'assumed',
  'traffic-clock': 'imported',
  'traffic-which-zone': 'refused',
  'traffic-which-time-unit': 'refused',
  'traffic-per-second': 'assumed',
  'traffic-which-period': 'refused',
  'traffic-which-repeats': 'refused',
  'traffic-spreadsheet': 'refused',
  'traffic-too-long': 'refused',
  'traffic-prometheus': 'refused',
  'traffic-gaps': 'warning',
  'traffic-repeats': 'warning',
  'traffic-footer': 'skipped',
  'traffic-cut-short': 'warning',
  'traffic-no-table': 'refused',
  'traffic-too-short': 'refused',
  'traffic-open-quote': 'refused',
  'traffic-too-wide': 'refused',
  'traffic-ragged': 'refused',
  'traffic-bad-time': 'refused',
  'traffic-bad-rate': 'refused',
  'traffic-which-dates': 'refused',
  'traffic-which-decimal': 'refused',
  'traffic-which-column': 'refused',
  'traffic-which-app': 'refused',
  'traffic-twice': 'refused',
};

/** Reports a note about a line, or about the whole file. */
export type Observe = (remark: Remark, line: number | null) => void;

/** Ends the reading of one file. */
export class Refusal extends Error {
  readonly remark: Remark;
  readonly line: number | null;

  constructor(remark: Remark, line: number | null = null) {
    super(remark.code);
    this.remark = remark;
    this.line = line;
  }
}

/** Longer than any real time, number or name. Cells are cut to it, which also bounds every pattern's work. */
export const LONGEST_CELL = 200;
