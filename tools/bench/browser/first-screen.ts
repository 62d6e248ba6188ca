import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

export const FIRST_SCREEN_BYTES = 550_000;

const PLAYING = 'the clock has moved';

/** The gzipped size of every script that the page and its worker ask for until the first example is playing. */
export async function measureFirstScreen(page: Page, url: string): Promise<{ bytes: number; scripts: string[] }> {
  const fetched = new Set<string>();
  let isPlaying = false;
  // Messages and requests are reported in their order, whereas polling would also count what follows a moment later.
  await page.addInitScript((message) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[data-time]:not([data-time="0"])')) return;
      observer.disconnect();
      console.debug(message);
    });
    observer.observe(document, { subtree: true, attributeFilter: ['data-time'] });
  }, PLAYING);
  page.on('console', (message) => (isPlaying ||= message.text() === PLAYING));
  page.context().on('request', (request) => isPlaying || fetched.add(request.url()));
  await page.goto(url);
  await page.locator('.react-flow__node').first().waitFor({ state: 'attached' });
  await page.locator('[data-time]:not([data-time="0"])').first().waitFor();
  const scripts = [...fetched].filter((address) => address.endsWith('.js'));
  let bytes = 0;
  for (const script of scripts) bytes += gzipSync(await (await page.request.get(script)).body()).length;
  return { bytes, scripts };
}
