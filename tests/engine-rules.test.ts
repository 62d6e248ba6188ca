import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';

test('nothing that a run depends on uses **, which differs between browsers and which the linter cannot ban', () => {
  const files = ['kube', 'gke', 'engine'].flatMap((layer) =>
    readdirSync(`src/${layer}`, { recursive: true, encoding: 'utf8' }).map((file) => `src/${layer}/${file}`),
  );
  const sources = files.filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'));
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter((file) => / \*\*=? /.test(readFileSync(file, 'utf8')))).toEqual([]);
});

function lint(path, source) {
  const project = mkdtempSync(join(tmpdir(), 'scalescope-lint-'));
  mkdirSync(dirname(join(project, path)), { recursive: true });
  writeFileSync(join(project, path), source);
  for (const config of ['.oxlintrc.json', 'tools/lint']) cpSync(config, join(project, config), { recursive: true });
  try {
    return execFileSync(process.execPath, [resolve('node_modules/oxlint/bin/oxlint')], {
      cwd: project,
      encoding: 'utf8',
    });
  } catch (error) {
    return error.stdout;
  } finally {
    rmSync(project, { recursive: true });
  }
}

test.each([
  ['src/kube/a.ts', "export { x } from '../gke/x';", 'import-order'],
  ['src/engine/hpa/a.ts', "export { x } from '../../text/x';", 'import-order'],
  ['src/engine/a.ts', "export { useState } from 'react';", 'no-restricted-imports'],
  ['src/ui/graph/a.ts', "export { advance } from '../../engine/simulation';", 'import-order'],
  ['src/engine/a.ts', 'export const x = Math.random();', 'no-restricted-properties'],
  ['src/engine/a.ts', 'export const x = Date.now();', 'no-restricted-properties'],
  ['src/engine/cluster/a.ts', "export { x } from '../hpa/sync';", 'import-order'],
  ['src/engine/hpa/a.ts', "export const x = import('../simulation');", 'import-order'],
  ['src/engine/unlisted/a.ts', "export { x } from '../base/math';", 'import-order'],
])('the linter refuses %s with: %s', (path, source, rule) => {
  expect(lint(path, source)).toContain(rule);
});

test('the UI may take types from the engine', () => {
  expect(lint('src/ui/a.ts', "export type { World } from '../engine/cluster/world';")).toContain('0 errors');
});
