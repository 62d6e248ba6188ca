import { execFileSync } from 'node:child_process';
import { RUNS } from './runs';

const ONE_RUN = '--one';
const [first, ...rest] = process.argv.slice(2);

function report(name: string): void {
  const measure = RUNS[name];
  if (!measure) throw new Error(`There is no run "${name}". The runs are ${Object.keys(RUNS).join(', ')}.`);
  const { cpuSeconds, simulatedSeconds, activity, hash } = measure();
  const rate = Math.round(simulatedSeconds / cpuSeconds).toLocaleString('en-US');
  const peakMegabytes = Math.round(process.resourceUsage().maxRSS / 1000);
  console.log(`| ${name} | ${cpuSeconds.toFixed(2)} | ${rate} | ${peakMegabytes} | ${activity} | ${hash} |`);
}

if (first === ONE_RUN) report(rest[0] ?? '');
else {
  console.log('| Run | CPU seconds | Simulated seconds per CPU second | Peak MB | What happened | Run hash |');
  console.log('| --- | --- | --- | --- | --- | --- |');
  // A process for each, so that one run's memory and compiled code do not count for the next.
  for (const name of first === undefined ? Object.keys(RUNS) : [first, ...rest]) {
    execFileSync(process.execPath, [...process.execArgv, '--expose-gc', process.argv[1] ?? '', ONE_RUN, name], {
      stdio: 'inherit',
    });
  }
}
