import { setTimeout } from 'node:timers/promises';
import type { World } from '../../src/engine/cluster/world';
import { advance, startRun } from '../../src/engine/simulation';
import { seriesOf } from '../../src/engine/views/sample';
import { DAY } from '../../src/kube/duration';
import type { Scenario } from '../../src/scenario/scenario';
import { Player } from '../../src/worker/player';
import { peakMegabytes, startClock, type Measurement } from './measure';
import { burst, BURST_SCAN_SECOND } from './scenarios';

function describeActivity(world: World): string {
  const series = seriesOf(world);
  const replicas = Object.keys(series).filter((name) => name.startsWith('replicas/'));
  const pods = series.time.map((_, index) => replicas.reduce((sum, name) => sum + (series[name]?.[index] ?? 0), 0));
  const nodes = (series.nodes ?? []).map((count) => count ?? 0);
  const course = (values: number[]): string => `${values[0]} → ${Math.max(...values)} → ${values.at(-1)}`;
  return `pods ${course(pods)}, nodes ${course(nodes)}`;
}

/** From laying out the cluster to the scenario's end. The value is simulated seconds per CPU-second. */
export function wholeRun(scenario: Scenario): Measurement {
  const clock = startClock();
  const world = startRun(scenario);
  advance(world, scenario.timeline, scenario.duration);
  const cost = { ...clock(), peakMegabytes: peakMegabytes() };
  return { ...cost, activity: describeActivity(world), value: scenario.duration / cost.cpuSeconds };
}

/** The whole second in which the CA first sees the pending pods, and asks for their nodes. */
export async function oneDecision(): Promise<Measurement> {
  const scenario = burst();
  const world = startRun(scenario);
  advance(world, scenario.timeline, BURST_SCAN_SECOND - 1);
  const [pending, nodes] = [world.pendingPods.size, world.nodes.size];
  // Lets V8's other threads finish the work that start-up gave them.
  await setTimeout(1000);
  const clock = startClock();
  advance(world, scenario.timeline, BURST_SCAN_SECOND);
  return { ...clock(), activity: `${pending} pods Pending, ${world.nodes.size - nodes} nodes asked for` };
}

/**
 * The value is the percentage by which the live heap's peak in the last third of the run exceeds that of the second.
 */
export function heapOverTime(scenario: Scenario): Measurement {
  const clock = startClock();
  const world = startRun(scenario);
  const heaps: number[] = [];
  while (world.time < scenario.duration) {
    advance(world, scenario.timeline, world.time + DAY);
    globalThis.gc?.();
    heaps.push(process.memoryUsage().heapUsed / 1e6);
  }
  const third = heaps.length / 3;
  const [first = 0, second = 0, last = 0] = [0, 1, 2].map((n) => Math.max(...heaps.slice(n * third, (n + 1) * third)));
  const peaks = [first, second, last].map((peak) => peak.toFixed(1)).join(', ');
  return { ...clock(), activity: `peak live heap in each third: ${peaks} MB`, value: 100 * (last / second - 1) };
}

const REWINDS = 12;

/** Plays to the end as the page's worker does, then steps back through the run. The cost is the slowest step's. */
export async function slowestRewind(scenario: Scenario): Promise<Measurement> {
  const player = new Player();
  const arrival = (): Promise<void> =>
    new Promise((resolve, reject) => {
      player.listener = {
        onFrame: async (frame) => ('view' in frame && frame.seekingTo === null ? resolve() : undefined),
        onFailure: reject,
      };
    });
  player.load(scenario, scenario.duration);
  await arrival();
  const activity = `${REWINDS} rewinds, ${player.run.checkpoints.count} checkpoints`;
  let slowest = { cpuSeconds: 0, elapsedSeconds: 0 };
  for (let step = REWINDS - 1; step >= 0; step--) {
    const clock = startClock();
    player.seek(Math.round(((step + 0.5) / REWINDS) * scenario.duration));
    await arrival();
    const cost = clock();
    if (cost.elapsedSeconds > slowest.elapsedSeconds) slowest = cost;
  }
  return { ...slowest, activity };
}
