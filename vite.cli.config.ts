import { defineConfig } from 'vite';

// The command is one file with its libraries inside, so that installing it installs nothing else.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    // V8 folds a top-level `const` into the code that reads it, but not a `var`.
    rolldownOptions: { output: { entryFileNames: 'scalescope.js', banner: '#!/usr/bin/env node', topLevelVar: false } },
  },
});
