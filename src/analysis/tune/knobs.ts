import { findMachine, MACHINES } from '../../gke/machines';
import { parseDuration } from '../../kube/duration';
import { parseMilli } from '../../kube/quantity';
import { LIMITS } from '../../kube/schema/limits';
import { nearestName } from '../../kube/schema/nearest';
import { PROFILES } from '../../scenario/cluster-spec';

/** What Tune can vary, by the name that the command takes. */
export const KNOBS = [
  /** The target of the first metric of its HPA or MPA, or of its ScaledObject's formula or first trigger. */
  'target',
  /** Its autoscaler's minimum. */
  'min-replicas',
  /** Its autoscaler's maximum. */
  'max-replicas',
  /** The `Percent` policy of `behavior.scaleUp`. */
  'scale-up-percent',
  /** The stabilization window of `behavior.scaleDown`. */
  'scale-down-window',
  /** The count of a workload that has no autoscaler. */
  'replicas',
  /** The serving container's request. A lower limit rises to match. */
  'cpu-request',
  /** The same for memory. */
  'memory-request',
  /** A Deployment of placeholders at priority -10, each as large as one pod of the workload. */
  'spare-pods',
  /** The pool's machine. Its size and limits are scaled to keep their vCPUs. */
  'machine-type',
  /** The pool's minimum in each zone. */
  'min-nodes',
  /** The cluster's autoscaling profile. */
  'profile',
] as const;
export type Knob = (typeof KNOBS)[number];

/** One candidate: the knobs that it changes, with values written as in a manifest. */
export type Choice = Partial<Record<Knob, string>>;

export interface Axis {
  knob: Knob;
  values: string[];
}

export type ValueKind = 'count' | 'positiveCount' | 'quantity' | 'window' | 'machine' | 'profile' | 'cpu' | 'memory';

const KINDS: Record<Exclude<Knob, 'target'>, ValueKind> = {
  'min-replicas': 'count',
  'max-replicas': 'positiveCount',
  'scale-up-percent': 'positiveCount',
  'scale-down-window': 'window',
  replicas: 'positiveCount',
  'cpu-request': 'cpu',
  'memory-request': 'memory',
  'spare-pods': 'count',
  'machine-type': 'machine',
  'min-nodes': 'count',
  profile: 'profile',
};

/** The longest stabilization window that Kubernetes accepts. */
const MAX_WINDOW_SECONDS = 3600;
/** `500` and `512` are valid quantities, but almost certainly mean `500m` and `512Mi`. */
const MAX_CPU_MILLI = 256_000n;
const MIN_MEMORY_MILLIBYTES = 1_000_000_000n;

const isCount = (text: string): boolean => /^\d+$/.test(text) && Number(text) <= LIMITS.replicas;
const milliOf = (text: string): bigint => parseMilli(text) ?? 0n;

export const windowSecondsOf = (text: string): number => parseDuration(/^\d+$/.test(text) ? Number(text) : text) ?? NaN;

const IS_VALID: Record<ValueKind, (text: string) => boolean> = {
  count: isCount,
  positiveCount: (text) => isCount(text) && Number(text) > 0,
  quantity: (text) => milliOf(text) > 0n,
  cpu: (text) => milliOf(text) > 0n && milliOf(text) <= MAX_CPU_MILLI,
  memory: (text) => milliOf(text) >= MIN_MEMORY_MILLIBYTES,
  window: (text) => Number.isInteger(windowSecondsOf(text)) && windowSecondsOf(text) <= MAX_WINDOW_SECONDS,
  machine: (text) => findMachine(text) !== undefined,
  profile: (text) => PROFILES.some((profile) => profile === text),
};

export interface BadValue {
  /** Empty if the list has no value at all. */
  value: string;
  expected: ValueKind;
  meant: string | null;
}

/** Reads a list such as `50%, 60%`. A target is a percentage if the present one, `current`, is. */
export function parseValues(knob: Knob, text: string, current: string): string[] | BadValue {
  const isPercent = knob === 'scale-up-percent' || current.endsWith('%');
  const expected = knob === 'target' ? (isPercent ? 'positiveCount' : 'quantity') : KINDS[knob];
  const words = text.split(/[\s,、]+/).filter(Boolean);
  const bare = (word: string): string => (isPercent ? word.replace(/%$/, '') : word);
  const value = words.length === 0 ? '' : words.find((word) => !IS_VALID[expected](bare(word)));
  if (value === undefined) return [...new Set(words.map((word) => (isPercent ? `${Number(bare(word))}%` : word)))];
  const names = expected === 'machine' ? MACHINES.map(({ name }) => name) : expected === 'profile' ? PROFILES : [];
  return { value, expected, meant: nearestName(value, names) };
}
