import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import UPNG from 'upng-js';
import { visitBuiltSite } from './visit-built-site';

// Takes the README's pictures from the built site.

/** The first example, from before the load rises until the new node has its pods. */
const MOMENTS = Array.from({ length: 22 }, (_, index) => 20 + 10 * index);
const FRAME_MS = 420;
const LAST_FRAME_MS = 1800;

const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();

async function goTo(page: Page, time: number): Promise<void> {
  await page.locator('[data-time]').click();
  await page.getByRole('dialog').getByLabel('Time', { exact: true }).fill(`${time}s`);
  await press(page, 'Go');
  await page.locator(`[data-time="${time}"][aria-busy="false"]`).waitFor();
}

async function openExample(page: Page, url: string, id: string, title: string): Promise<void> {
  await page.goto(`${url}#example=${id}`);
  await page.getByRole('button', { name: `Scenario: ${title}` }).waitFor();
  await page.locator('[data-pool]').first().waitFor();
}

async function showTuning(page: Page): Promise<void> {
  await press(page, 'Compare');
  await page.getByRole('tab', { name: 'Tune' }).click();
  await press(page, 'Find the best settings');
  await page.getByRole('region', { name: 'Best' }).waitFor();
}

async function capture(page: Page, panel = 'body'): Promise<Buffer> {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement instanceof HTMLElement && document.activeElement.blur());
  // The charts are redrawn in turns.
  await page.waitForTimeout(panel === 'body' ? 3000 : 300);
  return page.locator(panel).screenshot({ animations: 'disabled' });
}

/** An animated PNG. */
async function animateLoop(page: Page): Promise<Buffer> {
  const frames: UPNG.Image[] = [];
  for (const time of MOMENTS) {
    await goTo(page, time);
    frames.push(UPNG.decode(new Uint8Array(await capture(page, '[data-panel="graph"]')).buffer));
  }
  const { width = 0, height = 0 } = frames[0] ?? {};
  const delays = frames.map((_, index) => (index === frames.length - 1 ? LAST_FRAME_MS : FRAME_MS));
  return Buffer.from(UPNG.encode(frames.flatMap(UPNG.toRGBA8), width, height, 256, delays));
}

await visitBuiltSite('node_modules/.cache/screenshots', async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 820 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await openExample(page, url, 'one-app', 'One app');
  writeFileSync('docs/images/loop.png', await animateLoop(page));

  await page.setViewportSize({ width: 1440, height: 900 });
  await openExample(page, url, 'flash-sale', 'Flash sale');
  await goTo(page, 165);
  await page.locator('[data-hpa="web"]').click({ position: { x: 12, y: 12 } });
  writeFileSync('docs/images/playground.png', await capture(page));
  await showTuning(page);
  writeFileSync('docs/images/tune.png', await capture(page));
});
