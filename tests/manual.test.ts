import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { REFERENCE_PATH, referencePage } from '../tools/docs/reference';

const pages = ['.', 'docs', 'tools/recorder'].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : [])),
);

const prose = (path: string) => readFileSync(path, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub names them. */
const anchorsOf = (path: string) =>
  [...prose(path).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [...prose(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => ({
    page,
    path: file ? join(dirname(page), file) : page,
    anchor,
  }));

test('every relative link and anchor resolves', () => {
  const links = pages.flatMap(linksOf);
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor))),
  ).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ path }) => path);
  expect(pages.filter((page) => dirname(page) === 'docs' && !linked.includes(page))).toEqual([]);
});

test('the reference is current: `npm run schema` writes it', async () => {
  expect(readFileSync(REFERENCE_PATH, 'utf8')).toBe(await referencePage());
});
