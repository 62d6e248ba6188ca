import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { measureTotals } from '../../src/engine/views/totals';
import { asScenario } from '../../tests/support/as-scenario';
import { seededRandom, type OracleApp, type OracleCall } from '../../tests/support/request-simulation';
import { Run } from '../../tests/support/run';
import { callServer, startServer } from './server';

// Loads real chains of three HTTP servers on loopback, web → api → db, and prints the engine's answer beside each.
// The servers wait and do not compute, so all chains can run at once in one process.

const WARMUP_SECONDS = 40;
const MEASURED_SECONDS = 240;
const SPIKE = { from: 5, seconds: 15, factor: 3 };

interface Chain {
  load: number;
  /** The load is tripled for a while during the warm-up. */
  spikes?: true;
  web?: Partial<OracleApp>;
  api?: Partial<OracleApp>;
  db?: Partial<OracleApp>;
  toApi?: Omit<OracleCall, 'to'>;
  toDb?: Omit<OracleCall, 'to'>;
}

/** Its capacity is 10 requests a second. */
const SMALL_DB = { concurrency: 2 };

const CHAINS: Record<string, Chain> = {
  'Room everywhere': { load: 8 },
  'db 80% busy': { load: 8, db: SMALL_DB },
  'Two calls to api each': { load: 4, toApi: { perRequest: 2 }, api: { concurrency: 4 } },
  'web over its concurrency': { load: 12, web: { concurrency: 4 } },
  'The same, and clients retry twice': { load: 12, web: { concurrency: 4, retries: 2 } },
  'A full db fills its callers': { load: 14, web: { concurrency: 16 }, api: { concurrency: 8 }, db: SMALL_DB },
  'An optional call to a full db': { load: 14, toDb: { optional: true, timeoutMs: 500 }, db: SMALL_DB },
  'After a spike, no retries': { load: 6, spikes: true, toDb: { timeoutMs: 1000 }, db: SMALL_DB },
  'After a spike, two retries': { load: 6, spikes: true, toDb: { timeoutMs: 1000, retries: 2 }, db: SMALL_DB },
};

const appsOf = ({ web, api, db, toApi, toDb }: Chain): Record<'web' | 'api' | 'db', OracleApp> => ({
  web: { pods: 1, waitMs: 100, calls: [{ to: 'api', ...toApi }], ...web },
  api: { pods: 1, waitMs: 150, calls: [{ to: 'db', ...toDb }], ...api },
  db: { pods: 1, waitMs: 200, ...db },
});

async function compare(name: string, chain: Chain, seed: number): Promise<string> {
  const apps = appsOf(chain);
  const db = await startServer(apps.db, 0);
  const api = await startServer(apps.api, db.port);
  const web = await startServer(apps.web, api.port);
  const random = seededRandom(seed);
  const startedAt = performance.now();
  const measured: Promise<boolean>[] = [];
  for (let second = 0; second < WARMUP_SECONDS + MEASURED_SECONDS;) {
    const isSpiking = chain.spikes && second >= SPIKE.from && second < SPIKE.from + SPIKE.seconds;
    second -= Math.log(1 - random()) / (chain.load * (isSpiking ? SPIKE.factor : 1));
    await sleep(Math.max(0, startedAt + second * 1000 - performance.now()));
    const outcome = callServer(web.port, { retries: apps.web.retries });
    if (second >= WARMUP_SECONDS) measured.push(outcome);
  }
  const served = (await Promise.all(measured)).filter(Boolean).length;
  for (const { server } of [web, api, db]) server.close().closeAllConnections();
  const times = web.answers.filter(({ at }) => at >= startedAt + WARMUP_SECONDS * 1000).map(({ ms }) => ms);
  const p95 = times.toSorted((a, b) => a - b)[Math.floor(0.95 * times.length)] ?? NaN;

  // The engine gets the rate that the random arrivals really had.
  const load = measured.length / MEASURED_SECONDS;
  const spike = { at: SPIKE.from, load: { app: 'web', to: SPIKE.factor * load, for: SPIKE.seconds } };
  const run = new Run(asScenario({ apps: { ...apps, web: { ...apps.web, load } } }, chain.spikes ? [spike] : []));
  const { servedPercent } = measureTotals(run.to(WARMUP_SECONDS + MEASURED_SECONDS).world);
  const shares = [(100 * served) / measured.length, servedPercent].map((share) => `${share.toFixed(1)}%`);
  const latencies = [p95, run.value('latencyMs/web') ?? NaN].map((ms) => `${Math.round(ms)} ms`);
  return `| ${[name, load.toFixed(1), ...shares, ...latencies].join(' | ')} |`;
}

const rows = await Promise.all(Object.entries(CHAINS).map(([name, chain], index) => compare(name, chain, index + 1)));
console.log(`Node ${process.version}, ${cpus().length} cores, load average ${loadavg()[1]?.toFixed(1)}\n`);
console.log('| Chain | rps | Served, real | Served, engine | p95, real | p95, engine |\n|---|---|---|---|---|---|');
console.log(rows.join('\n'));
