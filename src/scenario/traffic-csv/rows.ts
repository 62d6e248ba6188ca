import Papa from 'papaparse';
import { LIMITS } from '../../kube/schema/limits';
import { LONGEST_CELL, Refusal } from './notes';
import { isGap, looksLikeRate, type IsAmount } from './rates';
import { isSurelyTime, looksLikeTime } from './times';

export interface Row {
  line: number;
  /** Trimmed, and without empty ones at the end. */
  cells: string[];
}

/** A comma comes last, as it also turns up inside numbers and dates. */
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE = { characters: 200_000, rows: 200, columns: 50 };
const CHUNK_CHARACTERS = 500_000;
const SEPARATOR_LINE = /^"?sep=(.)"?.{0,200}$/im;
const CODE_FENCE = /^```.*$/gm;

const trimmed = (cell: string): string => cell.trim().slice(0, LONGEST_CELL);

function tidy(cell: string): string {
  const text = trimmed(cell);
  // This turns full-width digits and no-break spaces into plain ones.
  return /^[ -~]*$/.test(text) ? text : text.normalize('NFKC').replace(/\s+/g, ' ');
}

/** Calls `visit` with each row that is not empty, until it returns false. Returns the line of a quote left open. */
function parseRows(text: string, delimiter: string, visit: (row: Row) => boolean): number | undefined {
  let next = 1;
  let openQuoteLine: number | undefined;
  // Most files are ASCII without quotes, and then no cell needs a closer look.
  const isPlain = !/[^\n !#-~]/.test(text);
  Papa.parse<string[]>(text.replaceAll(`${delimiter} "`, `${delimiter}"`), {
    delimiter,
    newline: '\n',
    chunkSize: CHUNK_CHARACTERS,
    chunk({ data, errors }: Papa.ParseResult<string[]>, parser: Papa.Parser) {
      const openQuoteRow = errors.find(({ type }) => type === 'Quotes')?.row;
      for (const [index, raw] of data.entries()) {
        const line = next++;
        if (!isPlain) for (const cell of raw) if (cell.includes('\n')) next += cell.split('\n').length - 1;
        if (index === openQuoteRow) openQuoteLine ??= line;
        const cells = raw.map(isPlain ? trimmed : tidy);
        while (cells.at(-1) === '') cells.pop();
        if (cells.length > 0 && !visit({ line, cells })) return parser.abort();
      }
    },
    complete() {},
  });
  return openQuoteLine;
}

function isDataRow({ cells }: Row, isAmount: IsAmount): boolean {
  const some = cells.slice(0, SAMPLE.columns);
  const time = some.some(isSurelyTime) ? some.findIndex(isSurelyTime) : some.findIndex(looksLikeTime);
  return time >= 0 && some.some((cell, index) => index !== time && (isAmount(cell) || isGap(cell)));
}

/** Lines are blanked and not removed, so that the others keep their numbers. */
const withoutWrapping = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(CODE_FENCE, '').replace(SEPARATOR_LINE, '');

/** The separator under which most of the first rows hold a time and a number; null if none does. */
export function findSeparator(text: string, isAmount = looksLikeRate): string | null {
  const start = text.slice(0, SAMPLE.characters);
  const declared = SEPARATOR_LINE.exec(start)?.[1];
  const sample = withoutWrapping(start);
  const candidates = declared && declared !== '"' ? [declared, ...SEPARATORS] : SEPARATORS;
  const scores = candidates.map((each) => {
    if (!sample.includes(each)) return 0;
    const rows: Row[] = [];
    parseRows(sample, each, (row) => rows.push(row) < SAMPLE.rows);
    return rows.filter((row) => isDataRow(row, isAmount)).length;
  });
  const best = Math.max(...scores);
  return best > 0 ? (candidates[scores.findIndex((score) => score > best / 2)] ?? null) : null;
}

export function visitRows(text: string, separator: string, visit: (row: Row) => boolean): void {
  const openQuoteLine = parseRows(withoutWrapping(text), separator, visit);
  if (openQuoteLine !== undefined) throw new Refusal({ code: 'traffic-open-quote', values: {} }, openQuoteLine);
}

export function readRows(text: string, separator: string): Row[] {
  let cells = 0;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    if (++cells > LIMITS.values) throw new Refusal({ code: 'over-limit', values: { limit: 'values' } });
  }
  const rows: Row[] = [];
  visitRows(text, separator, (row) => rows.push(row) > 0);
  return rows;
}
