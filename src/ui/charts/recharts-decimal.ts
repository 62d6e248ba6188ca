/**
 * Recharts uses decimal arithmetic only to choose ticks, and our charts choose their own. vite.config.ts gives it
 * this in place of that library, to keep the first screen small.
 */
export default function Decimal(): never {
  throw new Error('Give every Recharts axis its ticks, and niceTicks="none"');
}
