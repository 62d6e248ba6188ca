import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { readScenarios } from './tools/site/read-scenarios.ts';

const files = ['src', 'tests', 'tools/conformance']
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`))
  .filter((file) => /\.test\.tsx?$/.test(file))
  .map((file) => file.replaceAll('\\', '/'));
const mocking = files.filter((file) => /\bvi\.(mock|stub|useFakeTimers)/.test(readFileSync(file, 'utf8')));

export default defineConfig({
  plugins: [readScenarios()],
  test: {
    testTimeout: 120_000,
    maxWorkers: '100%',
    // Runs make much short-lived garbage.
    execArgv: ['--max-semi-space-size=64'],
    projects: [
      // A file that replaces modules, globals or timers has a process of its own.
      { extends: true, test: { name: 'isolated', include: mocking } },
      // The others share a process, so the engine is loaded and compiled once for each core.
      { extends: true, test: { name: 'shared', include: files, exclude: mocking, isolate: false } },
    ],
  },
});
