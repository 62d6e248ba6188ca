// Usage: node generate.mjs SUITE SEED COUNT > inputs.jsonl
import { createHash } from 'node:crypto';
import { random } from './lib/random.mjs';
import { range, toLines } from './lib/util.mjs';

const SUITES = [
  'hpa-decisions',
  'hpa-traces',
  'scheduler',
  'volume-binding',
  'pdb',
  'rollouts',
  'pod-admission',
  'update-strategies',
  'quota-scopes',
];
const [suite, seed, count] = process.argv.slice(2);
if (!SUITES.includes(suite) || !(count > 0)) {
  console.error(`usage: node generate.mjs ${SUITES.join('|')} SEED COUNT`);
  process.exit(2);
}
const { default: generate } = await import(`./generate/${suite}.mjs`);
process.stdout.write(
  toLines(
    range(Number(count)).map((i) => {
      const input = generate(random(`${suite}/${seed}/${i}`));
      return { id: `gen-${createHash('sha256').update(JSON.stringify(input)).digest('hex').slice(0, 8)}`, ...input };
    }),
  ),
);
