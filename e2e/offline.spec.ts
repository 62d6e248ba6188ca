import { readdirSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { japanese } from '../src/text/japanese';
import { test, visitOnce } from './support/host';
import { builtInLesson, Learner } from './support/lessons';
import { Playground } from './support/playground';
import { SITE } from './support/site';

const isUpdateWaiting = (page: Page) =>
  page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null);

test('after one visit, every file of the site is there without the host', async ({ page, context, host }) => {
  const playground = new Playground(page);
  await visitOnce(page, host);
  await playground.settingsMenu.click();
  await expect(page.getByRole('menu')).toContainText('Ready to work offline');
  host.reachable = false;

  const files = readdirSync(SITE, { recursive: true })
    .map(String)
    .filter((path) => path.includes('.') && path !== 'service-worker.js');
  const saved = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0] ?? '');
    return (await cache.keys()).map(({ url }) => new URL(url).pathname.slice(location.pathname.length));
  });
  expect(saved.toSorted()).toEqual(files.toSorted());

  await page.goto(`${host.url}?present`);
  await playground.fromScenarioMenu('Flash sale');
  await expect(playground.button('Scenario: Flash sale')).toBeVisible();
  await playground.goTo('10m');
  await playground.button('QR code').click();
  await expect(page.getByRole('img', { name: 'QR code of the link' })).toBeVisible();

  await test.step('a lesson that was never opened is completed in Japanese and offline', async () => {
    await context.setOffline(true);
    await page.keyboard.press('Escape');
    await playground.button('Stop presenting').click();
    await playground.button('日本語').click();
    await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
    await page.close();

    const learner = new Learner(await context.newPage(), japanese);
    await learner.page.goto(`${host.url}#lesson=hpa-formula`);
    await learner.complete(builtInLesson('hpa-formula'));
  });
});

test('an update leaves an open run alone, and a reload gets it', async ({ page, context, host }) => {
  const playground = new Playground(page);
  await visitOnce(page, host);
  await playground.goTo('3m');
  host.release = 2;

  const other = new Playground(await context.newPage());
  await other.page.goto(host.url);
  await other.button('Pause').click();
  await expect(other.page.locator('html')).toHaveAttribute('data-release', '2');
  await expect.poll(() => isUpdateWaiting(page)).toBe(true);

  await playground.expectTime(180);
  await playground.fromScenarioMenu('Flash sale');
  await expect(playground.button(/^Scenario: Flash sale/)).toBeVisible();
  await playground.goTo('5m');
  await expect(page.locator('html')).not.toHaveAttribute('data-release');

  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-release', '2');
  await playground.ready();
  await playground.expectTime(300);
  host.reachable = false;
  await playground.fromScenarioMenu('A pool of one’s own');
  await expect(playground.button(/^Scenario: A pool of one’s own/)).toBeVisible();
  await playground.goTo('1m');
});
