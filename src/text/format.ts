import { DAY, HOUR, MINUTE } from '../kube/duration';
import { GI, MI } from '../kube/quantity';

// Numbers and units read the same in every language.

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** `4:05`, `1:02:30` or `2d 03:00`. */
export function formatClock(time: number): string {
  const seconds = Math.max(0, Math.round(time));
  const hours = Math.floor((seconds % DAY) / HOUR);
  const minutes = Math.floor((seconds % HOUR) / MINUTE);
  if (seconds >= DAY) return `${Math.floor(seconds / DAY)}d ${twoDigits(hours)}:${twoDigits(minutes)}`;
  const rest = twoDigits(seconds % MINUTE);
  return hours > 0 ? `${hours}:${twoDigits(minutes)}:${rest}` : `${minutes}:${rest}`;
}

/** Seconds since midnight as `09:30`, with the seconds only if there are some. */
export const formatTimeOfDay = (seconds: number): string =>
  new Date(Math.round(seconds) * 1000).toISOString().slice(11, 19).replace(/:00$/, '');

/** Of a timestamp: `UTC`, `UTC+9` or `UTC+5:30`. */
export const formatZone = (timestamp: string): string => `UTC${timestamp.slice(19).replace(/Z|(?<=[+-])0|:00$/g, '')}`;

/** `2026-03-16T09:00:00+09:00` gives `2026-03-16 09:00 UTC+9`. */
export const formatDateTime = (timestamp: string): string =>
  `${timestamp.slice(0, 10)} ${timestamp.slice(11, 19).replace(/:00$/, '')} ${formatZone(timestamp)}`;

/** About three significant digits, but never fewer than the whole part: `0.25`, `12.5`, `1,250`. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  const decimals = size >= 100 ? 0 : size >= 10 ? 1 : 2;
  const text = String(Number(value.toFixed(decimals)));
  return size >= 999.5 ? text.replace(/\B(?=(\d{3})+$)/g, ',') : text;
}

/** `950`, `1.25k`, `450k`, `1.05M`. */
export const formatCompact = (value: number): string =>
  value >= 1e6 ? `${formatNumber(value / 1e6)}M` : value >= 1e3 ? `${formatNumber(value / 1e3)}k` : formatNumber(value);

/** Whole numbers get their separators, and anything else stays as it is. */
export const groupDigits = (value: string | number): string =>
  Number.isInteger(value) ? formatNumber(Number(value)) : String(value);

/** A template for sentences with counts in them. */
export const grouped = ([opening = '', ...rest]: TemplateStringsArray, ...values: (string | number)[]): string =>
  rest.reduce((text, literal, index) => text + groupDigits(values[index] ?? '') + literal, opening);

export const formatPercent = (percent: number): string => `${Math.round(percent)}%`;

export function formatCpu(milli: number): string {
  return milli >= 10_000 ? `${formatNumber(milli / 1000)} CPU` : `${Math.round(milli)}m`;
}

export function formatMemory(bytes: number): string {
  // It would round to 0Mi.
  if (bytes >= 1 && bytes < MI / 100) return `${formatNumber(bytes)} B`;
  return bytes >= GI
    ? `${formatNumber(bytes / GI)}Gi`
    : `${bytes >= 10 * MI ? Math.round(bytes / MI) : formatNumber(bytes / MI)}Mi`;
}

export function formatLatency(milliseconds: number): string {
  return milliseconds >= 1000 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.round(milliseconds)} ms`;
}

export const formatDollars = (amount: number): string =>
  `$${amount >= 1000 ? formatNumber(amount) : amount.toFixed(2)}`;

/** Rounded down, so that a run with failures never reads as 100%. */
export const formatServedShare = (percent: number): string => `${Math.floor(percent * 100 + 1e-6) / 100}%`;

/** Short runs cost cents, and their differences less. */
export const formatCost = (dollars: number): string =>
  dollars < 10 ? `$${dollars.toFixed(3)}` : formatDollars(dollars);
