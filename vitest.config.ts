import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { escapeRegExp } from 'es-toolkit';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';
import { readScenarios } from './tools/site/read-scenarios.ts';

const files = ['src', 'tests', 'tools/conformance']
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.test\.tsx?$/.test(file))
  .map(normalizePath);
const mocking = files.filter((file) => /\bvi\.(mock|stub|useFakeTimers)/.test(readFileSync(file, 'utf8')));

/** The layers that need nothing of Vite. */
const source = escapeRegExp(normalizePath(resolve('src')));
const PLAIN_MODULES = new RegExp(`${source}/(analysis|engine|gke|grading|kube|kubectl|scenario|text)/(?!.*\\.test\\.)`);

export default defineConfig({
  plugins: [readScenarios()],
  test: {
    testTimeout: 120_000,
    maxWorkers: '100%',
    projects: [
      // A file that replaces modules, globals or timers has a process of its own.
      { extends: true, test: { name: 'isolated', include: mocking } },
      // The others share a process, so the engine is loaded and compiled once for each core.
      {
        extends: true,
        test: {
          name: 'shared',
          include: files,
          exclude: mocking,
          isolate: false,
          // Node loads these itself, since Vitest's module runner reads each import through a getter, which slows runs.
          execArgv: ['--import', 'tsx'],
          server: { deps: { external: [PLAIN_MODULES] } },
        },
      },
    ],
  },
});
