import fc from 'fast-check';
import { measureTotals } from '../../src/engine/views/totals';
import { asScenario } from '../../tests/support/as-scenario';
import { randomChain } from '../../tests/support/oracle-systems';
import { seededRandom, simulateRequests, type OracleSystem } from '../../tests/support/request-simulation';
import { Run } from '../../tests/support/run';

// Compares the engine with the simulation of each request on seeded systems, and prints every miss.

const SEED = Number(process.argv[2] ?? 20_261);
const REQUESTS = 30_000;

/** One app, from half busy to well over its capacity. */
function server(random: () => number): OracleSystem {
  const pick = (...values: number[]): number => values[Math.floor(random() * values.length)] ?? 0;
  const [pods, concurrency, waitMs] = [pick(1, 2, 4), pick(1, 2, 4, 8, 16, 64), pick(0, 20, 100, 500, 2000)];
  const [cpuMs, busy, retries] = [pick(5, 20, 100), pick(0.5, 0.7, 0.85, 0.95, 1.1, 1.5), pick(0, 0, 1)];
  const capacity = Math.min(1000 / cpuMs, (1000 * concurrency) / (cpuMs + waitMs));
  const load = Number((busy * capacity * pods).toPrecision(3));
  return { apps: { web: { pods, concurrency, waitMs, cpuMs, retries, load } } };
}

function missesOf(system: OracleSystem, options: Parameters<typeof simulateRequests>[1]): string[] {
  const { outsideServedPercent, services } = simulateRequests(system, options);
  const run = new Run(asScenario(system)).to(60);
  const served = (name: string, wanted: number, found: number): string[] =>
    Math.abs(found - wanted) <= 2 ? [] : [`${name} ${found.toFixed(1)}% for ${wanted.toFixed(1)}%`];
  return [
    ...served('outside', outsideServedPercent, measureTotals(run.world).servedPercent ?? NaN),
    ...Object.entries(services).flatMap(([name, { servedPercent, latencyMs }]) => {
      const found = run.value(`latencyMs/${name}`) ?? NaN;
      const isNear = Math.abs(found / latencyMs - 1) <= 0.25;
      return [
        ...served(name, servedPercent, run.value(`servedPercent/${name}`) ?? NaN),
        ...(isNear ? [] : [`${name} ${found.toFixed(0)} ms for ${latencyMs.toFixed(0)} ms`]),
      ];
    }),
  ];
}

function report(name: string, systems: OracleSystem[], check: (system: OracleSystem) => string[]): void {
  const missed = systems.map((system) => ({ system, misses: check(system) })).filter(({ misses }) => misses.length > 0);
  for (const { system, misses } of missed) console.log(`${JSON.stringify(system)}\n  ${misses.join(', ')}`);
  console.log(`${name}: ${systems.length - missed.length} of ${systems.length} within the bounds\n`);
}

const random = seededRandom(SEED);
report(
  'Single apps',
  Array.from({ length: 80 }, () => server(random)),
  (system) => missesOf(system, { warmupSeconds: 60, seconds: Math.ceil(REQUESTS / (system.apps.web?.load ?? 1)) }),
);
report('Chains', fc.sample(randomChain, { seed: SEED, numRuns: 100 }), (system) => missesOf(system, {}));
