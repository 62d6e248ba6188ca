import { findMachine, machineNamed } from '../../gke/machines';
import { qualifiedName, type Scalable } from '../../kube/manifests';
import { formatBytes, formatMilli, MI, toMilli } from '../../kube/quantity';
import { DEFAULT_CLUSTER, DEFAULT_MACHINE_TYPE, PROFILES, type PoolSpec } from '../../scenario/cluster-spec';
import { nodeLimitsOf } from '../../scenario/pool-size';
import type { Scenario } from '../../scenario/scenario';
import { servingContainer } from '../../scenario/serving-container';
import type { AppRecord } from '../app-records';
import { isWorkloadOf, replicasIn } from './candidate';
import { KNOBS, parseValues, windowSecondsOf, type Choice, type Knob } from './knobs';
import { isScalerOf, readScaler } from './scaler';
import { spareDeployment } from './spare-pods';

/** A knob that applies to this scenario, with suggested values. */
export interface Offer {
  knob: Knob;
  current: string;
  values: string[];
  /** Whether it varies unless the user says otherwise. */
  suggested: boolean;
}

/** The workload and pool to tune, and the workload's results with its current settings. */
export interface Subject {
  scenario: Scenario;
  workload: Scalable;
  pool: PoolSpec | undefined;
  record: AppRecord | undefined;
}

function readSettings({ scenario, workload, pool }: Subject): Choice {
  const scaler = scenario.manifests.find((manifest) => isScalerOf(manifest, qualifiedName(workload.metadata)));
  const spareApp = qualifiedName(spareDeployment(workload, 0).metadata);
  const spare = scenario.manifests.find((manifest) => isWorkloadOf(manifest, spareApp));
  const requests = servingContainer(workload, scenario.apps[qualifiedName(workload.metadata)])?.resources?.requests;
  return {
    ...(scaler ? readScaler(scaler) : { replicas: String(replicasIn(workload)) }),
    'cpu-request': requests?.cpu?.toString(),
    'memory-request': requests?.memory?.toString(),
    'spare-pods': String(spare ? replicasIn(spare) : 0),
    'machine-type': pool && (pool.machineType ?? DEFAULT_MACHINE_TYPE),
    'min-nodes': pool?.autoscaling && String(nodeLimitsOf(pool.autoscaling).minNodes),
    profile: scenario.cluster.mode === 'autopilot' ? undefined : (scenario.cluster.profile ?? DEFAULT_CLUSTER.profile),
  };
}

/** The same family: half and twice the size, and the same size with less memory. */
function machinesNear(name: string): string[] {
  const { family, vcpu } = machineNamed(name);
  const names = [vcpu / 2, vcpu * 2].map((size) => name.replace(/-\d+$/, `-${size}`));
  return [...names, `${family}-highcpu-${vcpu}`].filter((each) => findMachine(each));
}

const MEMORY_STEP = 32 * MI;

/** A scenario without faults cannot show the risk of a single pod, so one replica is never suggested. */
const keepsRedundancy = (replicas: string): boolean => replicas !== '1';

function valuesNear(knob: Knob, current: string, { workload, record }: Subject): string[] {
  const counts = (base: number, ...factors: number[]): string[] =>
    factors.map((factor) => String(Math.max(1, Math.round(base * factor))));
  const amounts = (...factors: number[]): string[] =>
    factors.map((factor) => formatMilli(Math.ceil(toMilli(current) * factor)));
  const peakReplicas = record?.peakReplicas ?? replicasIn(workload);
  switch (knob) {
    case 'target':
      return current.endsWith('%') ? ['45%', '60%', '75%', '90%'] : amounts(0.5, 0.75, 1.5);
    case 'min-replicas':
      return counts(peakReplicas, 0.25, 0.4, 0.55, 0.75).filter(keepsRedundancy);
    case 'max-replicas':
      return counts(Number(current), 2, 4);
    case 'scale-up-percent':
      return ['100%', '400%'];
    case 'scale-down-window':
      return ['1m', '5m', '15m'];
    case 'replicas':
      return counts(Number(current), 0.5, 0.75, 1.5, 2, 3).filter(keepsRedundancy);
    case 'cpu-request':
      return amounts(0.25, 0.5, 1.5);
    case 'memory-request': {
      if (!record?.peaks.memoryBytes.used) return [];
      const peak = Math.max(MEMORY_STEP, record.peaks.memoryBytes.used);
      return [1.2, 2].map((margin) => formatBytes(Math.ceil((peak * margin) / MEMORY_STEP) * MEMORY_STEP));
    }
    case 'spare-pods':
      return ['0', ...counts(peakReplicas, 0.3)];
    case 'machine-type':
      return machinesNear(current);
    case 'min-nodes':
      return ['1', ...counts(Number(current) + 1, 1, 2)];
    case 'profile':
      return [...PROFILES];
  }
}

function sizeOf(knob: Knob, value: string): number {
  if (knob === 'machine-type') return machineNamed(value).onDemand;
  if (knob === 'scale-down-window') return windowSecondsOf(value);
  return knob === 'profile' ? Number(value !== PROFILES[0]) : toMilli(value.replace('%', ''));
}

function suggestedKnobs(settings: Choice, { record, scenario }: Subject): Knob[] {
  const ranOutOfMemory: Knob[] = record?.oomKills.amount ? ['memory-request'] : [];
  // Without load, fewer and smaller pods would always score better.
  if (!record?.hadLoad) return ['machine-type', 'profile', ...ranOutOfMemory];
  if (settings.replicas !== undefined) return ['replicas', 'cpu-request', 'machine-type', ...ranOutOfMemory];
  const wasCapped: Knob[] = record?.reachedMaxReplicas ? ['max-replicas'] : [];
  // On Autopilot the requests decide the bill, as the machine type does otherwise.
  const size = scenario.cluster.mode === 'autopilot' ? 'cpu-request' : 'machine-type';
  return ['target', 'min-replicas', 'spare-pods', size, ...wasCapped, ...ranOutOfMemory];
}

export function listOffers(subject: Subject): Offer[] {
  const settings = readSettings(subject);
  const suggested = suggestedKnobs(settings, subject);
  return KNOBS.flatMap((knob): Offer[] => {
    const current = settings[knob];
    if (current === undefined) return [];
    // Deduplicated by amount, so `1` and `1000m` are one value, in the current spelling.
    const bySize = new Map(
      [...valuesNear(knob, current, subject), current].map((value) => [sizeOf(knob, value), value]),
    );
    const values = [...bySize]
      .toSorted(([first], [second]) => first - second)
      .map(([, value]) => value)
      .filter((value) => Array.isArray(parseValues(knob, value, current)));
    return values.length > 0 ? [{ knob, current, values, suggested: suggested.includes(knob) }] : [];
  });
}
