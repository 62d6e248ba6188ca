import type { Result } from './measure';
import { RUNS } from './runs';

const run = RUNS[process.argv[2] ?? ''];
if (!run) throw new Error('Name a run');
const measurement = await run.measure();
const result: Result = { ...measurement, peakMegabytes: Math.round((process.resourceUsage().maxRSS * 1024) / 1e6) };
console.log(JSON.stringify(result));
