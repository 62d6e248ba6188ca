import { sumBy } from 'es-toolkit';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import type { MeasurementFile } from '../../../scenario/measured/read-measurements';
import { readText, TAB_AREA, writeText } from '../../state/storage';

// Keeps the measurement files through a reload. They are deflated, as a day of thirty workloads would fill the storage.

const KEY = 'scalescope.measurements';
/** Half of a tab's storage. The rest is for drafts and the tuning's result. */
const MOST_STORED = 2_500_000;
/** More does not deflate to that, and would block the page in trying. */
const MOST_TEXT = 8 * MOST_STORED;

export const forgetFiles = (): void => void writeText(TAB_AREA, KEY, null);

/** False if they could not be kept. Earlier files are never left in their place. */
export function keepFiles(files: MeasurementFile[]): boolean {
  forgetFiles();
  if (files.length === 0) return true;
  if (sumBy(files, ({ text }) => text.length) > MOST_TEXT) return false;
  const packed = strFromU8(deflateSync(strToU8(JSON.stringify(files)), { level: 1 }), true);
  return packed.length <= MOST_STORED && writeText(TAB_AREA, KEY, packed) === null;
}

export function keptFiles(): MeasurementFile[] {
  const packed = readText(TAB_AREA, KEY);
  try {
    return packed === null ? [] : (JSON.parse(strFromU8(inflateSync(strToU8(packed, true)))) as MeasurementFile[]);
  } catch {
    return [];
  }
}
