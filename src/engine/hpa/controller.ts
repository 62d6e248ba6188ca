import { scaleWorkload } from '../api/scaling';
import type { Workload, World } from '../cluster/world';
import { metricsAvailable } from '../traffic/metrics';
import { refreshEntries, targetOf, type HpaEntry, type HpaState } from './entries';
import { anyActive, decidePoll, triggerValue, type KedaState } from './keda';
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
  if (workload) {
    const { replicas } = workload;
    if (entry.leftAt !== null && entry.leftAt !== replicas) {
      entry.overwrite = { noticedAt: time, from: entry.leftAt, to: replicas };
      entry.told = [];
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
  if (!workload || !metricsAvailable(world)) return;
  const triggers = keda.config.triggers.map((trigger) => ({
    name: trigger.metricName,
    value: triggerValue(trigger, workload, world),
    activation: trigger.activation,
  }));
  const { createdAt, config } = entry;
  const poll = decidePoll(keda, {
    now,
    createdAt,
    replicas: workload.replicas,
    minReplicas: config.minReplicas,
    triggers,
  });
  if (anyActive(triggers)) keda.lastActiveAt = now;
  keda.last = poll;
  publishPoll(world, entry, poll);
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

/** An edited HPA keeps its history and its place in the cycle. */
export function reconfigureHpas(world: World): void {
  refreshEntries(world);
  scheduleNext(world.hpa);
}
