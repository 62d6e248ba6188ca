import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

export const FIRST_SCREEN_BYTES = 550_000;

const CHARTS = /ChartsPanel-/;

/** The gzipped size of every script that the page and its worker fetch until the first example is playing. */
export async function measureFirstScreen(page: Page, url: string): Promise<{ bytes: number; scripts: string[] }> {
  const fetched = new Set<string>();
  page.context().on('request', (request) => fetched.add(request.url()));
  // The charts come a moment later. They are held back here, so the example must play without them.
  await page.route(CHARTS, () => {});
  await page.goto(url);
  await page.locator('.react-flow__node').first().waitFor({ state: 'attached' });
  await page.locator('[data-time]:not([data-time="0"])').first().waitFor();
  const scripts = [...fetched].filter((address) => address.endsWith('.js') && !CHARTS.test(address));
  let bytes = 0;
  for (const script of scripts) bytes += gzipSync(await (await page.request.get(script)).body()).length;
  return { bytes, scripts };
}
