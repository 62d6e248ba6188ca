/** As written in a manifest: `500m`, `1.5Gi`, `129e6` or a plain number. */
export type Quantity = string | number;

export const KI = 1024;
export const MI = 1024 * KI;
export const GI = 1024 * MI;

const SYNTAX = /^([+-]?)(\d{0,40})(?:\.(\d{0,40}))?(?:([KMGTPE]i)|[eE]([+-]?\d{1,2})|([numkMGTPE]))?$/;
const DECIMAL_EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['k', 'M', 'G', 'T', 'P', 'E'];

const powerOfTen = (exponent: number): bigint => BigInt(`1${'0'.repeat(exponent)}`);

/** A cluster spells the same few quantities thousands of times. */
const known = new Map<Quantity, bigint | null>();
const MOST_KNOWN = 5000;

/** Exact thousandths, rounded away from zero as Kubernetes does; null if the text is not a quantity. */
export function parseMilli(quantity: Quantity): bigint | null {
  let milli = known.get(quantity);
  if (milli !== undefined) return milli;
  milli = parseText(String(quantity).trim());
  if (known.size >= MOST_KNOWN) known.clear();
  if (milli !== null) known.set(quantity, milli);
  return milli;
}

function parseText(text: string): bigint | null {
  const match = SYNTAX.exec(text);
  if (!match || text === '') return null;
  const [, sign, whole = '', fraction = '', binary, exponent, decimal] = match;
  let digits = BigInt(`0${whole}${fraction}`);
  if (binary) digits <<= BigInt(10 * (BINARY_SUFFIXES.indexOf(binary) + 1));
  const shift = 3 - fraction.length + Number(exponent ?? DECIMAL_EXPONENTS[decimal ?? ''] ?? 0);
  const milli = shift >= 0 ? digits * powerOfTen(shift) : (digits + powerOfTen(-shift) - 1n) / powerOfTen(-shift);
  return sign === '-' ? -milli : milli;
}

export function isQuantity(value: unknown): value is Quantity {
  return (typeof value === 'string' || typeof value === 'number') && parseMilli(value) !== null;
}

function parseValidated(quantity: Quantity): bigint {
  const milli = parseMilli(quantity);
  if (milli === null) throw new Error(`"${quantity}" is not a quantity`);
  return milli;
}

/** Thousandths of a validated quantity: `0.5` gives 500. */
export function toMilli(quantity: Quantity): number {
  return Number(parseValidated(quantity));
}

/** Whole units of a validated quantity, rounded up: `1Ki` gives 1024 and `512m` gives 1. */
export function toUnits(quantity: Quantity): number {
  const milli = parseValidated(quantity);
  return Number((milli + (milli > 0n ? 999n : -999n)) / 1000n);
}

/** Kubernetes' canonical spelling: `1500m`, `2k`, or with binary suffixes `1536Mi`. */
export function formatMilli(milli: number | bigint, suffixes: 'decimal' | 'binary' = 'decimal'): string {
  const exact = typeof milli === 'bigint' ? milli : BigInt(Math.round(milli));
  if (exact % 1000n !== 0n) return `${exact}m`;
  let value = exact / 1000n;
  const useBinary = suffixes === 'binary' && (value >= 1024n || value <= -1024n);
  const base = useBinary ? 1024n : 1000n;
  let suffix = '';
  for (const larger of useBinary ? BINARY_SUFFIXES : DECIMAL_SUFFIXES) {
    if (value === 0n || value % base !== 0n) break;
    value /= base;
    suffix = larger;
  }
  return `${value}${suffix}`;
}

export function formatBytes(bytes: number): string {
  return formatMilli(BigInt(Math.round(bytes)) * 1000n, 'binary');
}
