import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages, ROOT } from './commands.mjs';
import { checkTranslations } from './translations.mjs';

installPackages();
checkTranslations();
const { build } = await import('vite');
for (const config of ['vite.config.ts', 'vite.cli.config.ts']) {
  await build({ root: ROOT, configFile: join(ROOT, config), logLevel: 'error' });
}
chmodSync(join(ROOT, 'dist/cli/scalescope.js'), 0o755);
console.error('Built the site in dist/site and the command in dist/cli.');
