import { isUndefined, omitBy } from 'es-toolkit';
import type { AppSpec } from './app-spec';

const USAGE_PARTS = ['load', 'cpu', 'memory'] as const;
export type UsagePart = (typeof USAGE_PARTS)[number];

const FIELDS = { load: ['load'], cpu: ['cpuPerRequest', 'idleCpu'], memory: ['memory'] } as const;

/** The parts that still have their assumed values. A changed value no longer counts as assumed. */
export function assumedParts(spec: AppSpec | undefined): UsagePart[] {
  const assumed = spec?.assumed;
  if (!assumed) return [];
  return USAGE_PARTS.filter(
    (part) =>
      FIELDS[part].some((field) => assumed[field] !== undefined) &&
      FIELDS[part].every((field) => spec[field] === assumed[field]),
  );
}

/** Whether the app's usage of the resource was given. An omitted field defaults to 0 and does not count. */
export function isUsageGiven(spec: AppSpec | undefined, resource: 'cpu' | 'memory'): boolean {
  if (!spec) return false;
  const assumed = assumedParts(spec);
  if (assumed.includes(resource) || (resource === 'cpu' && assumed.includes('load'))) return false;
  const values =
    resource === 'cpu' ? [spec.cpuPerRequest, spec.idleCpu] : [spec.memory, spec.memoryPerRequest, spec.leak];
  return values.some((value) => value !== undefined);
}

/** The entry with its usage marked as assumed, and its load too unless that is known. */
export function markedAsAssumed(spec: AppSpec, isLoadKnown = false): AppSpec {
  const { load, cpuPerRequest, idleCpu, memory } = spec;
  const values = { load: isLoadKnown || typeof load !== 'number' ? undefined : load, cpuPerRequest, idleCpu, memory };
  return { ...spec, assumed: omitBy(values, isUndefined) };
}

export const markedAsMeasured = ({ assumed: _replaced, ...spec }: AppSpec): AppSpec => spec;
