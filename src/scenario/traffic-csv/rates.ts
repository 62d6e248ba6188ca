import type { DecimalMark } from './choices';
import { Refusal } from './notes';
import { isRateUnit } from './units';

export interface Cell {
  /** Null in JSON. */
  line: number | null;
  text: string;
}

/** A number as written, before it is known which mark is the decimal one. */
interface WrittenRate {
  digits: string;
  factor: number;
  unit: string;
}

const GAP = /^(?:|-+|–|—|nan|n\/?a|null|nil|none|undefined|no data|#[a-z/0!?]+)$/i;
const RATE =
  /^\+?(-?[\d.,](?:[\d.,' ’]*\d)?)(?:[eE]([+-]?\d{1,3}))? ?(?:(k|K|Mil|M|千|万)(?![a-z]) ?|([kKMmμu]) ?(?=req|op|[rq]ps))?(.*)$/;
const PREFIXES: Record<string, number> = {
  μ: 1e-6,
  u: 1e-6,
  m: 1e-3,
  k: 1e3,
  K: 1e3,
  千: 1e3,
  万: 1e4,
  M: 1e6,
  Mil: 1e6,
};
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^-?(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  comma: /^-?(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?$/,
};

export const isGap = (text: string): boolean => GAP.test(text);

function splitRate(text: string): WrittenRate | null {
  const [, digits, exponent, spaced, joined, unit = ''] = RATE.exec(text) ?? [];
  if (digits === undefined || !isRateUnit(unit) || !/\d/.test(digits)) return null;
  const factor = (exponent ? Number(`1e${exponent}`) : 1) * (PREFIXES[spaced ?? joined ?? ''] ?? 1);
  return { digits, factor, unit };
}

/** Whether a cell holds a number of the kind that the table is read for. */
export type IsAmount = (text: string) => boolean;

export const looksLikeRate: IsAmount = (text) => splitRate(text) !== null;

/** `1,200` beside `950` is twelve hundred: as a decimal it would be `1,2`, or the other would be `950,000`. */
function markFromNeighbours(all: string[], unclear: string): DecimalMark | null {
  const [written, other]: DecimalMark[] = unclear.includes(',') ? ['comma', 'point'] : ['point', 'comma'];
  if (all.some((digits) => /^\d{4,}$/.test(digits))) return written ?? null;
  const hasWhole = all.some((digits) => /^[1-9]\d*$/.test(digits));
  return hasWhole && all.some((digits) => /[.,]\d\d0$/.test(digits)) ? (other ?? null) : null;
}

/** The first unambiguous number decides the decimal mark for the whole column. */
export function findDecimalMark(cells: Cell[], separator: string): DecimalMark {
  const all: string[] = [];
  let unclear: Cell | undefined;
  for (const cell of cells) {
    const digits = splitRate(cell.text)?.digits ?? '';
    const [point, comma] = [SPELLINGS.point.test(digits), SPELLINGS.comma.test(digits)];
    if (point !== comma) return point ? 'point' : 'comma';
    if (point && /[.,]/.test(digits)) unclear ??= cell;
    all.push(digits);
  }
  if (!unclear || (separator === ',' && !unclear.text.includes(','))) return 'point';
  const mark = markFromNeighbours(all, unclear.text);
  if (mark) return mark;
  throw new Refusal({ code: 'traffic-which-decimal', values: { found: unclear.text } }, unclear.line);
}

/** Null if the text is no number of requests. */
export function parseRate(text: string, mark: DecimalMark): { amount: number; unit: string } | null {
  const written = splitRate(text);
  if (!written || !SPELLINGS[mark].test(written.digits)) return null;
  const { digits, factor } = written;
  const amount =
    factor *
    (mark === 'point'
      ? Number(digits) || Number(digits.replace(/[^-\d.]/g, ''))
      : Number(digits.replace(/[^-\d,]/g, '').replace(',', '.')));
  return amount >= 0 && Number.isFinite(amount) ? { amount: amount + 0, unit: written.unit } : null;
}
