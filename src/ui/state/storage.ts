import { z } from '../../kube/schema/zod';
import { IS_EMBEDDED } from './modes';

// The browser's storage, which may be blocked, full, or written by a newer page.

export const STORAGE_VERSION = 1;

/** Even looking up `localStorage` throws where storage is blocked, so it is passed as a function. */
export type StorageArea = () => Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

/** An embedded page neither sees nor changes what the viewer has saved. */
const NOWHERE: ReturnType<StorageArea> = {
  length: 0,
  key: () => null,
  getItem: () => null,
  setItem() {},
  removeItem() {},
};

export const SHARED_AREA: StorageArea = () => (IS_EMBEDDED ? NOWHERE : localStorage);
export const TAB_AREA: StorageArea = () => (IS_EMBEDDED ? NOWHERE : sessionStorage);

export type Reading<T> = { ok: true; record: T } | { ok: false; reason: 'absent' | 'newer' | 'damaged' };
export type WriteFailure = 'full' | 'blocked';

export function readText(area: StorageArea, key: string): string | null {
  try {
    return area().getItem(key);
  } catch {
    return null;
  }
}

export function readRecord<T>(area: StorageArea, key: string, schema: z.ZodType<T>): Reading<T> {
  const text = readText(area, key);
  if (text === null) return { ok: false, reason: 'absent' };
  try {
    const json: unknown = JSON.parse(text);
    const isNewer = z.object({ version: z.number().gt(STORAGE_VERSION) }).safeParse(json).success;
    return isNewer ? { ok: false, reason: 'newer' } : { ok: true, record: schema.parse(json) };
  } catch {
    return { ok: false, reason: 'damaged' };
  }
}

/** Null on success. A null text removes the key. */
export function writeText(area: StorageArea, key: string, text: string | null): WriteFailure | null {
  try {
    if (text === null) area().removeItem(key);
    else area().setItem(key, text);
    return null;
  } catch (error) {
    return error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
  }
}

export const writeRecord = (area: StorageArea, key: string, record: object): WriteFailure | null =>
  writeText(area, key, JSON.stringify({ ...record, version: STORAGE_VERSION }));

export function keysOf(area: StorageArea): string[] {
  try {
    return Array.from({ length: area().length }, (_, index) => area().key(index) ?? '');
  } catch {
    return [];
  }
}
