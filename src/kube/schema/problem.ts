import type { LimitName } from './limits';
import { nearestName } from './nearest';
import { isFields } from './plain-data';

export type Path = (string | number)[];

/** What a value should have been. */
export type Expected =
  | 'text'
  | 'number'
  | 'integer'
  | 'boolean'
  | 'list'
  | 'fields'
  | 'quantity'
  | 'duration'
  | 'wholeSeconds'
  | 'share'
  | 'load'
  | 'metric'
  | 'point'
  | 'nodeCount'
  | 'countOrPercent'
  | 'name'
  | 'shortName'
  | 'qualifiedName'
  | 'labelKey'
  | 'labelValue'
  | 'resourceName'
  | 'metricName'
  | 'groupVersion'
  | 'schedule'
  | 'timeZone'
  | 'version'
  | 'partitions'
  | 'replicaCount'
  | 'timestamp';

/** Rules whose wording needs no values. */
export type Rule =
  | 'selectorMismatch'
  | 'rollingUpdateWithRecreate'
  | 'deadlineWithinMinReady'
  | 'workloadRefAbsent'
  | 'noSurgeAndNoUnavailable'
  | 'surgeAndUnavailable'
  | 'rollingUpdateWithOnDelete'
  | 'failurePolicyNeedsNever'
  | 'failurePolicyWaits'
  | 'exitCodeZero'
  | 'valuesNeeded'
  | 'valuesForbidden'
  | 'oneIntegerNeeded'
  | 'existsWithValue'
  | 'existsNeeded'
  | 'secondsWithoutNoExecute'
  | 'minDomainsWhenSoft'
  | 'limitMustEqualRequest'
  | 'notNegative'
  | 'positive'
  | 'atMostAll'
  | 'zeroNeedsVersion'
  | 'zeroNeedsMetric'
  | 'pointsInOrder'
  | 'repeatNeedsLength'
  | 'stepsInOrder'
  | 'withinDuration'
  | 'threePerScore'
  | 'reservedClassName'
  | 'autopilotClass'
  | 'cannotRename'
  | 'noUpgradeRoom'
  | 'needsBlueGreen'
  | 'soaksTooLong'
  | 'needsSpot'
  | 'alsoInPoolConfig'
  | 'autopilotNodes'
  | 'autopilotSetting';

export interface ProblemValues {
  required: object;
  empty: object;
  'unknown-field': { suggestion: string | null; known: string[] };
  'unknown-value': { found: string; suggestion: string | null; choices: string[] };
  malformed: { found: string; expected: Expected; suggestions: string[] };
  'too-small': { found: string; min: number };
  'too-large': { found: string; max: number };
  'over-limit': { limit: LimitName };
  duplicate: { found: string };
  'min-above-max': { min: string; max: string };
  'request-above-limit': { request: string; limit: string };
  'one-needed': { fields: string[] };
  'only-one': { fields: string[] };
  'gpu-mismatch': { gpu: string; machineType: string; family: string; maxVcpu: number | null };
  'custom-machine': { maxVcpu: number; minMiB: number; maxMiB: number };
  'not-served': { found: string; current: string };
  'unknown-target': { name: string; suggestion: string | null };
  'call-cycle': { path: string[] };
  'app-and-backend': { name: string };
  rule: { rule: Rule };
}

export type ProblemCode = keyof ProblemValues;
export type Cause<Code extends ProblemCode = ProblemCode> = {
  [C in Code]: { code: C; values: ProblemValues[C] };
}[Code];

/** What is wrong with an input, and where. It is JSON data. */
export type Problem = Cause & { path: Path };

export type Checked<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

const LONGEST_QUOTED = 80;
const MOST_CHOICES_LISTED = 24;

/** A value as a message shows it. What lists and maps hold is left out: it may be long, or secret. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return '[…]';
  if (isFields(value)) return '{…}';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTED ? `${value.slice(0, LONGEST_QUOTED)}…` : value);
}

const ifFew = (names: readonly string[]): string[] => (names.length <= MOST_CHOICES_LISTED ? [...names] : []);

export const REQUIRED: Cause = { code: 'required', values: {} };
export const broken = (rule: Rule): Cause => ({ code: 'rule', values: { rule } });
export const overLimit = (limit: LimitName): Cause => ({ code: 'over-limit', values: { limit } });

export function malformed(found: unknown, expected: Expected, suggestions: string[] = []): Cause {
  return { code: 'malformed', values: { found: show(found), expected, suggestions } };
}

export function unknownValue(found: unknown, choices: readonly string[]): Cause {
  const suggestion = typeof found === 'string' ? nearestName(found, choices) : null;
  return { code: 'unknown-value', values: { found: show(found), suggestion, choices: ifFew(choices) } };
}

export function unknownField(found: string, known: readonly string[]): Cause {
  return { code: 'unknown-field', values: { suggestion: nearestName(found, known), known: ifFew(known) } };
}

/** The problems of a part, as problems of the whole that holds it at `path`. */
export function within(path: Path, problems: Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] }));
}

/** `spec.containers[0].resources.limits[nvidia.com/gpu]`, as Kubernetes writes it. */
export function formatPath(path: Path): string {
  const step = (key: string | number, index: number): string =>
    typeof key === 'string' && /^[\w-]{1,80}$/.test(key)
      ? `${index > 0 ? '.' : ''}${key}`
      : `[${show(key).replace(/^"|"$/g, '')}]`;
  return path.map(step).join('');
}
