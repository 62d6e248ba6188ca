import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, stop } from './commands.mjs';

// The catalogs take types from the engine, whose own errors are for `npm run typecheck` to report.
const OUTSIDE_THE_TEXT = /^src\/(?!text\/)/;

export function checkTranslations() {
  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  const args = [compiler, '-p', 'tsconfig.text.json', '--pretty', 'false'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  if (status === 0) return;
  if (!stdout) stop(`The translations could not be checked.\n${stderr}`);
  // An error's further lines are indented.
  const errors = stdout
    .trim()
    .split(/\n(?=\S)/)
    .filter((error) => !OUTSIDE_THE_TEXT.test(error));
  if (errors.length > 0) {
    stop(`${errors.join('\n')}\nEvery message in src/text/en needs its translation. See docs/translating.md.`);
  }
}
