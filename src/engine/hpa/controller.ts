import { scaleByHand, scaleWorkload } from '../api/scaling';
import type { Workload, World } from '../cluster/world';
import { refreshEntries, runsHpa, targetOf, type HpaEntry, type HpaState } from './entries';
import { decidePoll, type KedaState } from './keda';
import { serveMetric } from './keda-metrics';
import { rememberSync } from './memory';
import { observe } from './observe';
import { publishPoll, publishSync } from './publish';
import { rivalsOf } from './selection';
import { decideSync, type Sync } from './sync';

export type { HpaState };

export const createHpaState = (): HpaState => ({ dueAt: Infinity, entries: new Map(), byApp: new Map() });

function setReplicas(world: World, entry: HpaEntry, workload: Workload, replicas: number): void {
  scaleWorkload(world, workload, replicas);
  entry.leftAt = workload.replicas;
}

function syncHpa(world: World, entry: HpaEntry): void {
  const { time, rules } = world;
  const workload = targetOf(world, entry);
  let sync: Sync = { outcome: 'no-target', time, current: 0, desired: 0 };
  if (entry.keda) entry.keda.served = [];
  if (workload) {
    const { replicas } = workload;
    if (entry.leftAt !== null && entry.leftAt !== replicas) {
      entry.overwrite = { noticedAt: time, from: entry.leftAt, to: replicas };
      entry.recordedKeys = [];
    }
    const rivals = entry.selection ? rivalsOf(world, entry.selection) : [];
    sync = decideSync(entry.config, entry.memory, observe(world, entry, workload), rules, rivals);
  }
  rememberSync(entry.memory, entry.config, sync, rules);
  publishSync(world, entry, sync);
  if (workload) setReplicas(world, entry, workload, sync.desired);
  else entry.leftAt = null;
  entry.last = sync;
  entry.dueAt = time + rules.hpaSyncSeconds;
}

function pollTriggers(world: World, entry: HpaEntry, keda: KedaState): void {
  const now = world.time;
  keda.dueAt = now + keda.config.pollingSeconds;
  const workload = targetOf(world, entry);
  if (!workload) return;
  const { replicas } = workload;
  const polled = runsHpa(entry) ? keda.config.metrics : [];
  const metrics = polled.map((metric) => serveMetric(world, workload, keda, metric, 'poll'));
  const { createdAt, config } = entry;
  const poll = decidePoll(keda, { now, createdAt, replicas, minReplicas: config.minReplicas, metrics });
  if (poll.isActive && runsHpa(entry)) keda.lastActiveAt = now;
  keda.originalReplicas ??= replicas;
  publishPoll(world, entry, poll, keda.last);
  keda.last = poll;
  if (poll.desired !== poll.current) setReplicas(world, entry, workload, poll.desired);
}

function scheduleNext(state: HpaState): void {
  state.dueAt = Infinity;
  for (const { dueAt, keda } of state.entries.values())
    state.dueAt = Math.min(state.dueAt, dueAt, keda?.dueAt ?? dueAt);
}

export function runHpas(world: World): void {
  for (const entry of world.hpa.entries.values()) {
    if (entry.keda && entry.keda.dueAt <= world.time) pollTriggers(world, entry, entry.keda);
    if (entry.dueAt <= world.time) syncHpa(world, entry);
  }
  scheduleNext(world.hpa);
}

function restoreReplicas(world: World, entry: HpaEntry): void {
  const { source, keda } = entry;
  const workload = targetOf(world, entry);
  if (source.kind === 'ScaledObject' && source.spec.advanced?.restoreToOriginalReplicaCount && workload)
    scaleByHand(world, workload, keda?.originalReplicas ?? workload.replicas);
}

/** An edited HPA keeps its history and its place in the cycle. */
export function reconfigureHpas(world: World): void {
  const before = world.hpa.entries;
  refreshEntries(world);
  for (const [key, entry] of before) if (!world.hpa.entries.has(key)) restoreReplicas(world, entry);
  // A trigger's partitions also limit how many pods can work.
  for (const { app, keda } of [...before.values(), ...world.hpa.entries.values()]) {
    const workload = keda?.config.partitions ? world.workloads.get(app) : undefined;
    if (workload) workload.traffic.stale = true;
  }
  scheduleNext(world.hpa);
}
