import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';

const ENGINE_WORKER_URL = /new URL\('([^']*engine\.worker\.ts)', import\.meta\.url\)/;
// The engine loads the console, and the console a catalog.
const IMPORTS_IN_WORKER = /engine\.worker|languages-/;

/**
 * Vite bundles a worker by itself, so the first screen would load the schemas and the machine table twice.
 * Built as one more entry of the page, the engine shares those files with it.
 */
export function sharedWorkerChunks(): Plugin {
  return {
    name: 'shared-worker-chunks',
    apply: 'build',
    enforce: 'pre',
    config: () => ({
      build: {
        // Preloading adds elements to the document, which a worker does not have.
        modulePreload: {
          resolveDependencies: (_, files, { hostId }) => (IMPORTS_IN_WORKER.test(hostId) ? [] : files),
        },
      },
    }),
    transform(code, id) {
      const [url, path] = ENGINE_WORKER_URL.exec(code) ?? [];
      if (url === undefined || path === undefined) return null;
      const reference = this.emitFile({ type: 'chunk', id: resolve(dirname(id), path) });
      return { code: code.replace(url, `import.meta.ROLLUP_FILE_URL_${reference}`), map: null };
    },
  };
}
