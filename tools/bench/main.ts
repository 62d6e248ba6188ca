import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { measureInBrowser } from './browser/main';
import { BROWSER_RUNS } from './browser/runs';
import type { Result, Run } from './measure';
import { RUNS } from './runs';

// `npm run bench -- week hour-500` measures only those runs.

const ROOT = join(import.meta.dirname, '../..');

/** With the command's own build settings, so that the code measured is the code shipped. */
async function bundle(outDir: string): Promise<string> {
  await build({
    root: ROOT,
    configFile: join(ROOT, 'vite.cli.config.ts'),
    logLevel: 'error',
    build: { ssr: 'tools/bench/one-run.ts', outDir, rolldownOptions: { output: { entryFileNames: 'one-run.mjs' } } },
  });
  return join(outDir, 'one-run.mjs');
}

/** A process for each run, so that one's memory and compiled code do not count for the next. */
function measureApart(script: string, name: string): Result {
  const output = execFileSync(process.execPath, ['--expose-gc', script, name], { encoding: 'utf8' });
  return JSON.parse(output) as Result;
}

const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

function printResult(name: string, { target, grade }: Run, result: Result, earlier: Map<string, Result>): void {
  const { cpuSeconds, elapsedSeconds, peakMegabytes, activity } = result;
  const { figure, met } = grade(result, earlier);
  const verdict = met === null ? '' : met ? 'yes' : 'NO';
  printRow(name, target, figure, verdict, cpuSeconds.toFixed(2), elapsedSeconds.toFixed(2), peakMegabytes, activity);
}

const asked = process.argv.slice(2);
const names = Object.keys({ ...RUNS, ...BROWSER_RUNS });
const unknown = asked.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no run "${unknown}". The runs are ${names.join(', ')}.`);
  process.exit(2);
}
const wanted = asked.flatMap((name) => [name, RUNS[name]?.comparedWith]);
const folder = mkdtempSync(join(tmpdir(), 'scalescope-bench-'));
try {
  const script = await bundle(folder);
  console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}\n`);
  const headings = ['Run', 'Target', 'Measured', 'Met', 'CPU s', 'Elapsed s', 'Peak MB', 'What happened'];
  printRow(...headings);
  printRow(...headings.map(() => '---'));
  const results = new Map<string, Result>();
  for (const [name, run] of Object.entries(RUNS)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const result = measureApart(script, name);
    results.set(name, result);
    printResult(name, run, result, results);
  }
  const inBrowser = Object.keys(BROWSER_RUNS).filter((name) => asked.length === 0 || asked.includes(name));
  if (inBrowser.length > 0) await measureInBrowser(inBrowser, folder, printRow);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
