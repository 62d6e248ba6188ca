import type { World } from '../../src/engine/cluster/world';
import { seriesOf } from '../../src/engine/history/sample';
import { runHash } from '../../src/engine/run-hash';
import { advance, startRun } from '../../src/engine/simulation';
import { DAY } from '../../src/kube/duration';
import type { Scenario } from '../../src/scenario/scenario';
import { burst, dailyCycles, hourlyWave, largeCluster } from './scenarios';

export interface Measurement {
  cpuSeconds: number;
  simulatedSeconds: number;
  /** What the run did, which shows that it really scaled. */
  activity: string;
  hash: string;
}

function cpuSecondsOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function describeActivity(world: World): string {
  const series = seriesOf(world);
  const replicas = Object.keys(series).filter((name) => name.startsWith('replicas/'));
  const pods = series.time.map((_, index) => replicas.reduce((sum, name) => sum + (series[name]?.[index] ?? 0), 0));
  const nodes = (series.nodes ?? []).map((count) => count ?? 0);
  const course = (values: number[]): string => `${values[0]} → ${Math.max(...values)} → ${values.at(-1)}`;
  return `pods ${course(pods)}, nodes ${course(nodes)}`;
}

function wholeRun(scenario: Scenario): Measurement {
  const worlds: World[] = [];
  const cpuSeconds = cpuSecondsOf(() => {
    const world = startRun(scenario);
    advance(world, scenario.timeline, scenario.duration);
    worlds.push(world);
  });
  return {
    cpuSeconds,
    simulatedSeconds: scenario.duration,
    activity: worlds.map(describeActivity).join(),
    hash: worlds.map(runHash).join(),
  };
}

function oneDecision(): Measurement {
  const scenario = burst();
  const world = startRun(scenario);
  advance(world, scenario.timeline, 9);
  const [pending, nodes] = [world.pendingPods.size, world.nodes.size];
  const cpuSeconds = cpuSecondsOf(() => advance(world, scenario.timeline, 10));
  const activity = `${pending} pods Pending, ${world.nodes.size - nodes} nodes asked for`;
  return { cpuSeconds, simulatedSeconds: 1, activity, hash: runHash(world) };
}

function heapOverMonth(): Measurement {
  const scenario = dailyCycles(30);
  const world = startRun(scenario);
  const heaps: string[] = [];
  let cpuSeconds = 0;
  for (const day of [5, 10, 15, 20, 25, 30]) {
    cpuSeconds += cpuSecondsOf(() => advance(world, scenario.timeline, day * DAY));
    globalThis.gc?.();
    heaps.push((process.memoryUsage().heapUsed / 1e6).toFixed(0));
  }
  const activity = `live heap every 5 days: ${heaps.join(', ')} MB`;
  return { cpuSeconds, simulatedSeconds: scenario.duration, activity, hash: runHash(world) };
}

export const RUNS: Record<string, () => Measurement> = {
  'wave-200': () => wholeRun(hourlyWave(200, 7 * DAY)),
  'wave-2000': () => wholeRun(hourlyWave(2000, 2 * DAY)),
  week: () => wholeRun(dailyCycles(7)),
  'hour-500': () => wholeRun(largeCluster(500)),
  'hour-1000': () => wholeRun(largeCluster(1000)),
  'hour-1000-constrained': () => wholeRun(largeCluster(1000, { constrained: true })),
  'hour-5000': () => wholeRun(largeCluster(5000)),
  'decision-1000': oneDecision,
  month: heapOverMonth,
};
