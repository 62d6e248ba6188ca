import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { OWN_RECORDINGS, replaySuite, SUITES } from './replay';

const MISMATCHES_DETAILED = 30;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { suite: { type: 'string' } } });
// npm runs scripts in the project's root, but the path is relative to the user's directory.
const directory = positionals[0] ? resolve(process.env.INIT_CWD ?? '.', positionals[0]) : OWN_RECORDINGS;

let replayed = 0;
for (const name of SUITES.filter((suite) => suite.startsWith(values.suite ?? ''))) {
  const result = await replaySuite(name, directory);
  if (!result) continue;
  replayed++;
  const { total, mismatches } = result;
  console.log(`${name}: ${total - mismatches.length}/${total}`);
  for (const [index, { id, detail }] of mismatches.entries()) {
    console.error(index < MISMATCHES_DETAILED ? `  ${id}: ${detail}` : `  ${id}`);
    process.exitCode = 1;
  }
}
if (replayed === 0) {
  console.error(
    `No known suite in ${directory}. The known ones are ${SUITES.join(', ')}, each as NAME.jsonl but whole-runs, which is a recorded.json beside its scenarios.`,
  );
  process.exitCode = 2;
}
