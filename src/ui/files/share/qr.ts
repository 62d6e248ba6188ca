import { encode } from 'uqr';

/** What the largest code holds at the lowest level of error correction. A link is ASCII, so a byte is a character. */
export const QR_CAPACITY = 2953;
/** Above this many modules per side (version 20), a phone must be close to scan the code. */
const COARSE_MODULES = 97;
const QUIET_MODULES = 4;

export interface QrDrawing {
  /** Modules a side, with the quiet zone. */
  size: number;
  /** An SVG path of the dark modules. */
  path: string;
  dense: boolean;
}

/** Null if no code holds that much. */
export function drawQr(url: string): QrDrawing | null {
  if (url.length > QR_CAPACITY) return null;
  const { size, data } = encode(url, { ecc: 'L', boostEcc: true, border: QUIET_MODULES });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return { size, path, dense: size - 2 * QUIET_MODULES > COARSE_MODULES };
}
