import type { Page } from '@playwright/test';
import { visitBuiltSite } from './visit-built-site';

// Takes the README's screenshots from the built site.

const press = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();

async function showFlashSale(page: Page, url: string): Promise<void> {
  await page.goto(`${url}#example=flash-sale`);
  await page.locator('[data-pool]').first().waitFor();
  await page.locator('header [data-time]').click();
  await page.getByRole('dialog').getByLabel('Time', { exact: true }).fill('2m45s');
  await press(page, 'Go');
  await page.locator('header [data-time="165"][aria-busy="false"]').waitFor();
}

async function showTuning(page: Page): Promise<void> {
  await press(page, 'Compare');
  await page.getByRole('tab', { name: 'Tune' }).click();
  await press(page, 'Find the best settings');
  await page.getByRole('region', { name: 'Best' }).waitFor();
}

async function save(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement instanceof HTMLElement && document.activeElement.blur());
  await page.screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' });
}

await visitBuiltSite('node_modules/.cache/screenshots', async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(() => localStorage.setItem('scalescope.tour', 'seen'));
  await showFlashSale(page, url);
  await save(page, 'playground');
  await showTuning(page);
  await save(page, 'tune');
});
