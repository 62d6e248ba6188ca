import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../../tests/support/request-simulation';
import { appsOf, CHAINS, MEASURED_SECONDS, SPIKE, WARMUP_SECONDS, type Outcome } from './chains';
import { callServer, startServer } from './server';

// Starts the chain with the given number, sends it requests at random times, and prints what it measured.

const p95Of = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(0.95 * values.length)] ?? NaN;

const index = Number(process.argv[2]);
const chain = Object.values(CHAINS)[index];
if (!chain) throw new Error('Give the number of a chain');
const apps = appsOf(chain);
const db = await startServer(apps.db, 0);
const api = await startServer(apps.api, db.port);
const web = await startServer(apps.web, api.port);
const random = seededRandom(index + 1);
const startedAt = performance.now();
const measured: Promise<boolean>[] = [];
const delays: number[] = [];
for (let second = 0; second < WARMUP_SECONDS + MEASURED_SECONDS;) {
  const isSpiking = chain.spikes && second >= SPIKE.from && second < SPIKE.from + SPIKE.seconds;
  second -= Math.log(1 - random()) / (chain.load * (isSpiking ? SPIKE.factor : 1));
  const dueAt = startedAt + second * 1000;
  if (dueAt > performance.now()) await sleep(dueAt - performance.now());
  delays.push(performance.now() - dueAt);
  const answered = callServer(web.port, { retries: apps.web.retries });
  if (second >= WARMUP_SECONDS) measured.push(answered);
}
const served = (await Promise.all(measured)).filter(Boolean).length;
for (const { server } of [web, api, db]) server.close().closeAllConnections();
const outcome: Outcome = {
  load: measured.length / MEASURED_SECONDS,
  servedPercent: (100 * served) / measured.length,
  p95Ms: p95Of(web.answers.filter(({ at }) => at >= startedAt + WARMUP_SECONDS * 1000).map(({ ms }) => ms)),
  lateMs: p95Of(delays),
};
console.log(JSON.stringify(outcome));
