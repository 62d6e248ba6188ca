import { readsResource } from '../../kube/objects/autoscalers';
import { Cache } from '../base/caching';
import type { Cohort } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import type { HpaEntry } from './entries';
import type { Reading } from './reading';

// Most syncs find the same settled pods with the same usage as the one before.

/** All that decides the readings of CPU and memory, while every pod is settled and of one shape. */
interface Inputs {
  cohort: Cohort;
  pods: number;
  replicas: number;
  cpuMilli: number;
  memoryBytes: number;
  configRevision: number;
}

const lastInputs = new Cache<HpaEntry, Inputs | null>();

function onlyCohortOf({ traffic: { cohorts }, pods, argo }: Workload): Cohort | undefined {
  if (argo) return undefined;
  for (const cohort of cohorts) if (cohort.settled.pods === pods.size) return cohort;
  return undefined;
}

const isReusable = ({ metric, failure }: Reading): boolean => !failure && readsResource(metric);

/** The last sync's readings, if reading the metrics again would give the same. Call it once in each sync. */
export function repeatedReadings(world: World, entry: HpaEntry, workload: Workload): readonly Reading[] | undefined {
  const { last, selection } = entry;
  const cohort = selection?.apps.size === 1 ? onlyCohortOf(workload) : undefined;
  const sample = cohort?.settled.sample;
  const known = lastInputs.get(entry);
  if (!cohort || !sample) {
    if (known) lastInputs.set(entry, null);
    return undefined;
  }
  const { pods } = cohort;
  const { replicas } = workload;
  const { cpuMilli, memoryBytes } = sample;
  const { configRevision } = world;
  const isSame =
    known?.cohort === cohort &&
    known.pods === pods &&
    known.replicas === replicas &&
    known.cpuMilli === cpuMilli &&
    known.memoryBytes === memoryBytes &&
    known.configRevision === configRevision;
  if (!isSame) lastInputs.set(entry, { cohort, pods, replicas, cpuMilli, memoryBytes, configRevision });
  return isSame && last?.outcome === 'computed' && last.readings.every(isReusable) ? last.readings : undefined;
}
