import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { contentSecurityPolicy } from './tools/site/content-security-policy.ts';
import { readScenarios } from './tools/site/read-scenarios.ts';
import { sharedWorkerChunks } from './tools/site/shared-worker-chunks.ts';

/** Builds src/ui/app/offline/service-worker.ts with the list of every file of the site. The page registers it itself. */
const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'src/ui/app/offline',
  filename: 'service-worker.ts',
  injectRegister: false,
  manifest: false,
  injectManifest: { globPatterns: ['**/*'], maximumFileSizeToCacheInBytes: 20_000_000, rollupFormat: 'iife' },
});

export default defineConfig({
  // Relative URLs let the site be hosted under any sub-path.
  base: './',
  plugins: [react(), tailwindcss(), contentSecurityPolicy(), readScenarios(), sharedWorkerChunks(), offline],
  worker: { format: 'es' },
  build: { outDir: 'dist/site' },
});
