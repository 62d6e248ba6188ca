// Writes the sample measurements: a seeded run of the sample's workloads, with noise in each reading, spikes and a gap.
import { readFileSync, writeFileSync } from 'node:fs';
import { nextRandom, randomStream } from '../../src/engine/base/random';
import { advance, startRun } from '../../src/engine/simulation';
import { HOUR, MINUTE } from '../../src/kube/duration';
import { MI } from '../../src/kube/quantity';
import type { AppSpec } from '../../src/scenario/app-spec';
import { METRICS, type Metric } from '../../src/scenario/measured/metrics';
import { readScenario } from '../../src/scenario/read';

const FOLDER = new URL('../../src/library/sample-measurements/', import.meta.url);
const BEGINS = Date.parse('2026-03-16T06:00:00Z');
const SECONDS = 8 * HOUR;
const GAP = { from: 100 * MINUTE, to: 112 * MINUTE };
const STEPS: Record<Metric, number> = { load: MINUTE, cpu: MINUTE, memory: 5 * MINUTE, replicas: MINUTE };
const UNITS: Record<Metric, string> = { load: 'req/s', cpu: 'cores', memory: 'MiB', replicas: 'pods' };
const HOURLY_LOAD = [30, 45, 140, 260, 200, 110, 330, 280, 120];

const TRUTH: Record<string, AppSpec> = {
  web: {
    load: { points: HOURLY_LOAD.map((rate, hour) => [hour * HOUR, rate]) },
    noise: 0.03,
    cpuPerRequest: '12ms',
    idleCpu: '30m',
    startupCpu: '300m',
    warmup: '70s',
    memory: '180Mi',
    memoryPerRequest: '2Mi',
  },
  api: { cpuPerRequest: '5ms', idleCpu: '60m', startupCpu: '400m', memory: '420Mi' },
  mailer: { load: 20, cpuPerRequest: '8ms', idleCpu: '40m', memory: '150Mi' },
};

const { scenario } = readScenario([{ name: 'shop.yaml', text: readFileSync(new URL('shop.yaml', FOLDER), 'utf8') }]);
if (!scenario) throw new Error('shop.yaml was refused.');
const apps = Object.keys(TRUTH);
const specs = apps.map((app) => [app, { ...scenario.apps[app], ...TRUTH[app] }] as const);
const world = startRun({ ...scenario, apps: Object.fromEntries(specs) });
const random = randomStream(1, 'sample-measurements');
const noisy = (value: number, share: number): number =>
  value * (1 + share * (nextRandom(random) + nextRandom(random) - 1));

function read(metric: Metric, app: string): string {
  const workload = world.workloads.get(app);
  if (!workload) throw new Error(`${app} is not running.`);
  const { offered, used } = workload.traffic;
  if (metric === 'load') return noisy(offered, 0.03).toFixed(1);
  if (metric === 'cpu') return (noisy(used.cpuMilli / 1000, 0.08) * (nextRandom(random) < 0.015 ? 1.6 : 1)).toFixed(3);
  return metric === 'memory' ? noisy(used.memoryBytes / MI, 0.04).toFixed(0) : String(workload.replicas);
}

const tables = METRICS.map((metric) => ({
  metric,
  rows: [
    'Simulated sample data from no real cluster',
    ['time', ...apps.map((app) => `${app} (${UNITS[metric]})`)].join(),
  ],
}));
for (let time = 0; time <= SECONDS; time += MINUTE) {
  advance(world, [], time);
  if (time >= GAP.from && time < GAP.to) continue;
  const written = new Date(BEGINS + 1000 * time).toISOString().replace('.000', '');
  for (const { metric, rows } of tables) {
    if (time % STEPS[metric] === 0) rows.push([written, ...apps.map((app) => read(metric, app))].join());
  }
}
for (const { metric, rows } of tables) writeFileSync(new URL(`${metric}.csv`, FOLDER), `${rows.join('\n')}\n`);
