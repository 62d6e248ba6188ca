import { peakMegabytes, type Result } from './measure';
import { RUNS } from './runs';

const run = RUNS[process.argv[2] ?? ''];
if (!run) throw new Error('Name a run');
const measurement = await run.measure();
const result: Result = { peakMegabytes: peakMegabytes(), ...measurement };
console.log(JSON.stringify(result));
