import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runnerImport, type Plugin } from 'vite';
import type * as reader from '../../src/scenario/read.ts';

const QUERY = '?scenario';
const READER = new URL('../../src/scenario/read.ts', import.meta.url);

/** `import scenario from './file.yaml?scenario'` reads the file at build time, so the page needs no importer for it. */
export function readScenarios(): Plugin {
  return {
    name: 'read-scenarios',
    async load(id) {
      if (!id.endsWith(QUERY)) return null;
      const file = id.slice(0, -QUERY.length);
      this.addWatchFile(file);
      const { module } = await runnerImport<typeof reader>(fileURLToPath(READER));
      const { scenario } = module.readScenario([{ name: basename(file), text: readFileSync(file, 'utf8') }]);
      if (!scenario) return this.error(`${file} is not a valid scenario`);
      return { code: `export default JSON.parse(${JSON.stringify(JSON.stringify(scenario))});`, moduleType: 'js' };
    },
  };
}
