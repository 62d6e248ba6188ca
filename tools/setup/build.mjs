import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages, ROOT, stop, succeeds } from './commands.mjs';

installPackages();
// Standard output is kept for the caller, as in installPackages.
const checkCatalogs = [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', 'tsconfig.text.json'];
if (!succeeds(process.execPath, checkCatalogs, { stdio: ['ignore', 2, 2] })) {
  stop('The catalogs do not compile. Every message in src/text/en needs its translation: see docs/translating.md.');
}
const { build } = await import('vite');
for (const config of ['vite.config.ts', 'vite.cli.config.ts']) {
  await build({ root: ROOT, configFile: join(ROOT, config), logLevel: 'error' });
}
chmodSync(join(ROOT, 'dist/cli/scalescope.js'), 0o755);
console.error('Built the site in dist/site and the command in dist/cli.');
