import { MINUTE } from '../../kube/duration';
import { clamp } from '../../kube/math';
import type { CapacityPhase } from '../cluster/evidence';
import { wakeWorkloadAt } from '../cluster/timers';
import { enqueue } from '../cluster/work-queue';
import type { Pod, Workload, World } from '../cluster/world';
import { recordDecision } from '../history/history';

/** Tracking stops if no pod was added this long after the rise ended. */
const TIMEOUT_SECONDS = 5 * MINUTE;

export interface Rise {
  readonly from: number;
  readonly until: number;
  readonly replicasBefore: number;
  /** The scrape behind the first scale-up. */
  measuredAt: number | null;
  /** When the replica count last changed. */
  scaledAt: number;
  /** The end of each phase for the pod that became Ready last. */
  arrival: [CapacityPhase, number][] | null;
}

export function noteLoadRise(world: World, workload: Workload, blendSeconds: number): void {
  // Capacity is still on its way for an earlier rise, so this one is part of it.
  if (workload.rise && workload.rise.measuredAt !== null) return;
  const until = world.time + blendSeconds;
  workload.rise = {
    from: world.time,
    until,
    replicasBefore: workload.replicas,
    measuredAt: null,
    scaledAt: world.time,
    arrival: null,
  };
}

export function noteScaling(world: World, workload: Workload): void {
  const { rise } = workload;
  if (!rise) return;
  rise.scaledAt = world.time;
  if (rise.measuredAt !== null) return;
  if (workload.replicas < rise.replicasBefore || world.time > rise.until + TIMEOUT_SECONDS) workload.rise = null;
  else rise.measuredAt = world.scrapedAt;
}

export function notePodReady(world: World, { workload, node, createdAt }: Pod): void {
  const { rise } = workload;
  if (!rise || rise.measuredAt === null || !node) return;
  // A StatefulSet's order, a rollout or a quota can hold back a pod that the HPA has asked for.
  const heldBack: Rise['arrival'] = createdAt > rise.scaledAt ? [['podCreation', createdAt]] : [];
  rise.arrival = [
    ['metrics', rise.measuredAt],
    ['hpa', Math.min(createdAt, rise.scaledAt)],
    ...heldBack,
    ['ca', node.createdAt],
    ['poolCreation', node.pool.readyAt],
    ['nodeBoot', node.readyAt],
    ['podStart', world.time],
  ];
  enqueue(world, workload);
}

/** Records the breakdown of the delay, once every pod is Ready and the HPA has seen them and wants no more. */
export function concludeRise(world: World, workload: Workload): void {
  const { rise, app } = workload;
  if (!rise?.arrival || workload.readyPods < workload.replicas) return;
  const arrivedAt = rise.arrival.at(-1)?.[1] ?? world.time;
  const confirmedAt =
    Math.max(arrivedAt, rise.until) + 2 * world.rules.metricScrapeSeconds + world.rules.hpaSyncSeconds;
  if (world.time < confirmedAt) {
    wakeWorkloadAt(world, workload, confirmedAt);
    return;
  }
  workload.rise = null;
  const pods = workload.replicas - rise.replicasBefore;
  if (pods <= 0) return;
  let reached = rise.from;
  const phases = rise.arrival.map(([phase, endsAt]) => {
    const seconds = clamp(endsAt, reached, arrivedAt) - reached;
    reached += seconds;
    return { phase, seconds };
  });
  recordDecision(world, {
    controller: 'Workload',
    subject: { kind: 'workload', name: app },
    reason: 'CapacityArrived',
    acted: false,
    evidence: { kind: 'world.capacity-arrived', app, pods, phases },
  });
}
