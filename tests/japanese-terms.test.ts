import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const [, table] = readFileSync('docs/translating.md', 'utf8').split(/^\| English .*\n.*\n/m);
const rows = table.split('\n').filter((line) => line.startsWith('|'));
const variants = rows.flatMap((row) => row.split('|')[3].trim().split('、')).filter(Boolean);

const files = ['src/text/ja', 'src/library']
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`))
  .filter((path) => /\.(ts|yaml)$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));

test('the guide lists the variants to avoid', () => {
  expect(variants).toEqual(expect.arrayContaining(['メトリクス', 'スケジューラ']));
});

test.each(variants)('no text says %s', (variant) => {
  // With a long vowel after it, a variant such as スケジューラ is the right term.
  const pattern = new RegExp(`${variant}(?!ー)`);
  expect(files.filter(({ text }) => pattern.test(text)).map(({ path }) => path)).toEqual([]);
});
