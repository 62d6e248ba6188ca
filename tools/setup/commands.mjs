import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// These scripts run before anything is installed, so they are plain JavaScript and use only Node.

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));

export function succeeds(command, args, options = {}) {
  return spawnSync(command, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}

export function npm(...args) {
  if (!succeeds('npm', args, { shell: process.platform === 'win32' })) stop(`Failed: npm ${args.join(' ')}`);
}

async function runScript(script, stdio) {
  const child = spawn('npm', ['run', script], { cwd: ROOT, stdio, shell: process.platform === 'win32' });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  return { script, status, output: Buffer.concat(output) };
}

/** The first script prints as it runs, and the others when all have ended. */
export async function runTogether(...scripts) {
  const results = await Promise.all(scripts.map((script, index) => runScript(script, index ? 'pipe' : 'inherit')));
  // The process may exit next, which would cut off what a pipe has not taken yet.
  for (const { output } of results) await new Promise((resolve) => process.stdout.write(output, resolve));
  const failed = results.filter(({ status }) => status !== 0).map(({ script }) => script);
  if (failed.length > 0) stop(`Failed: ${failed.map((script) => `npm run ${script}`).join(', ')}`);
}

function checkNodeVersion() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    stop(`Scalescope needs Node 20.19 or later. This is ${process.version}.`);
}

function isInstalled([name, version]) {
  const manifest = ['node_modules', name, 'package.json'];
  return existsSync(join(ROOT, ...manifest)) && readJson(...manifest).version === version;
}

export function installPackages() {
  checkNodeVersion();
  if (Object.entries(readJson('package.json').devDependencies).every(isInstalled)) return;
  console.error('Installing packages…');
  // A surrounding `npm install --global` or `npm pack --dry-run` passes its settings down, so they are undone here.
  const here = ['--global=false', '--location=project', '--dry-run=false', '--prefix=.'];
  const args = ['install', '--no-save', '--include=dev', '--ignore-scripts', ...here];
  // Standard output is kept for the caller's own result, such as that of `npm pack --json`.
  if (!succeeds('npm', args, { shell: process.platform === 'win32', stdio: ['ignore', 2, 2] })) {
    stop('The packages could not be installed.');
  }
}
