import { failedSoFar } from '../analysis/lost-requests';
import { overStretches } from '../analysis/watch';
import { costSoFar } from '../engine/cluster/billing';
import type { World } from '../engine/cluster/world';
import { presentValue } from '../engine/views/sample';
import { excessOver, isWithin, type Bounds } from '../scenario/bounds';
import type { Goal } from '../scenario/lesson/challenge';
import type { Check } from '../scenario/lesson/lesson';
import type { GoalResult } from '../scenario/lesson/results';
import { examine } from './checks';

/** Measures one goal during a run. An observed value holds until the next observation. */
interface Gauge {
  observe: (world: World) => void;
  result: () => Omit<GoalResult, 'goal'>;
}

/** The value furthest outside the bounds, or else closest to them. A missing value is the worst. */
function worstOf(bounds: Bounds, read: (world: World) => number | null): Gauge {
  let worst: { value: number | null; at: number | null; excess: number } = { value: null, at: null, excess: -Infinity };
  return {
    observe(world) {
      const value = read(world);
      const excess = value === null ? Infinity : excessOver(bounds, value);
      if (excess > worst.excess) worst = { value, at: world.time, excess };
    },
    result: () => ({ holds: isWithin(bounds, worst.value), value: worst.value, at: worst.at }),
  };
}

function costOf(atMost: number): Gauge {
  let first: number | null = null;
  let value: number | null = null;
  return {
    observe(world) {
      const cost = costSoFar(world);
      first ??= cost;
      value = cost - first;
    },
    result: () => ({ holds: isWithin({ atMost }, value), value, at: null }),
  };
}

/** The lowest served share of any app, so that a busy app cannot hide a broken one. */
function servedShareOf(atLeast: number, apps: string[]): Gauge {
  const tallies = apps.map((app) => ({ app, offered: 0, lost: 0 }));
  const follow = (world: World): (() => void) =>
    overStretches(
      world,
      () =>
        tallies.flatMap((tally) => {
          const workload = world.workloads.get(tally.app);
          if (!workload) return [];
          const { offered, served, behavior } = workload.traffic;
          return [{ tally, workload, offered, served, behavior, failedBefore: failedSoFar(world, workload) }];
        }),
      (rates, seconds) => {
        for (const { tally, workload, offered, served, behavior, failedBefore } of rates) {
          tally.offered += offered * seconds;
          // Failures are counted as in the run report. A queue worker has none, and is graded by its backlog.
          tally.lost += behavior.queue ? (offered - served) * seconds : failedSoFar(world, workload) - failedBefore;
        }
      },
    );
  let catchUp: (() => void) | undefined;
  return {
    observe(world) {
      catchUp ??= follow(world);
      catchUp();
    },
    result() {
      const shares = tallies.filter(({ offered }) => offered > 0).map(({ offered, lost }) => 1 - lost / offered);
      const value = shares.length > 0 ? 100 * Math.min(1, ...shares) : null;
      return { holds: isWithin({ atLeast }, value), value, at: null };
    },
  };
}

function outputAt(second: number, check: Check): Gauge {
  let holds = false;
  return {
    observe(world) {
      if (world.time === second) holds = examine(world, [check], second).every((result) => result.holds);
    },
    result: () => ({ holds, value: null, at: null }),
  };
}

export function gaugeFor(goal: Goal, apps: string[], until: number): Gauge {
  const { served, cost, latencyMs, series = '', kubectl, shows } = goal;
  if (kubectl !== undefined) return outputAt(until, { kubectl, shows });
  if (served !== undefined) return servedShareOf(served, apps);
  if (cost !== undefined) return costOf(cost);
  if (latencyMs === undefined) return worstOf(goal, (world) => presentValue(world, series) ?? null);
  return worstOf({ atMost: latencyMs }, ({ workloads }) =>
    Math.max(0, ...apps.map((app) => workloads.get(app)?.traffic.latencyMs ?? 0)),
  );
}
