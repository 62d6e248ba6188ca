import { execFile } from 'node:child_process';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { measureTotals } from '../../src/engine/views/totals';
import { asScenario } from '../../tests/support/as-scenario';
import { Run } from '../../tests/support/run';
import { appsOf, CHAINS, MEASURED_SECONDS, SPIKE, WARMUP_SECONDS, type Chain, type Outcome } from './chains';

// Loads real chains of three HTTP servers on loopback, web → api → db, and prints the engine's answer beside each.
// The servers wait and do not compute, so all chains run at once, each in a process of its own.

async function compare(name: string, chain: Chain, index: number): Promise<string> {
  const command = [...process.execArgv, join(import.meta.dirname, 'load.ts'), String(index)];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  const { load, servedPercent, p95Ms, lateMs } = JSON.parse(stdout) as Outcome;
  const apps = appsOf(chain);
  const spike = { at: SPIKE.from, load: { app: 'web', to: SPIKE.factor * load, for: SPIKE.seconds } };
  const run = new Run(asScenario({ apps: { ...apps, web: { ...apps.web, load } } }, chain.spikes ? [spike] : []));
  const totals = measureTotals(run.to(WARMUP_SECONDS + MEASURED_SECONDS).world);
  const shares = [servedPercent, totals.servedPercent].map((share) => `${share.toFixed(1)}%`);
  const times = [p95Ms, run.value('latencyMs/web') ?? NaN, lateMs].map((ms) => `${Math.round(ms)} ms`);
  return `| ${[name, load.toFixed(1), ...shares, ...times].join(' | ')} |`;
}

const rows = await Promise.all(Object.entries(CHAINS).map(([name, chain], index) => compare(name, chain, index)));
console.log(`Node ${process.version}, ${cpus().length} cores, load average ${loadavg()[1]?.toFixed(1)}\n`);
console.log('| Chain | rps | Served, real | Served, engine | p95, real | p95, engine | Timers late by |');
console.log(`${'| --- '.repeat(7)}|`);
console.log(rows.join('\n'));
