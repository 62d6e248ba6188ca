import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { libraryScenario } from '../tests/support/run';
import { expect, manifestFixture, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

async function expectNoViolations(page: Page, within?: string) {
  const axe = new AxeBuilder({ page });
  const { violations } = await (within ? axe.include(within) : axe).analyze();
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await playground.open(libraryScenario('examples/flash-sale'), 150);
    await expectNoViolations(page);
    await page.getByRole('tab', { name: 'Details' }).click();
    await playground.button(/^default-pool-1/, page.getByRole('tabpanel', { name: 'Details' })).click();
    await playground.press('web', 'Spike');
    await expectNoViolations(page);
    for (const openDialog of [
      () => playground.press('web', /^Requests/),
      () => playground.press('web', /^CPU target/),
      () => playground.press('default-pool', 'Edit'),
      () => playground.press('Cluster', /^Parameters/),
      () => playground.paste(manifestFixture('12-everyday-mistakes.yaml')),
      () => playground.fromScenarioMenu('Saved work'),
      () => playground.fromScenarioMenu('Field cases'),
      () => playground.button('Share').click(),
    ]) {
      await openDialog();
      await expect(playground.dialog).toBeVisible();
      await expectNoViolations(page, '[role=dialog]');
      await playground.button('Close', playground.dialog).click();
    }
  });
}

test('a chosen theme overrides the system’s and survives a reload', async ({ playground, page }) => {
  await playground.open(quietCluster());
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await playground.button('Theme and shortcuts').click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(22, 27, 36)');
});

test('the keyboard plays, sets load, fills a form and returns to where it was', async ({ playground, page }) => {
  await playground.open(quietCluster());
  await page.keyboard.press('?');
  await expect(playground.dialog).toContainText('Play or pause');
  await page.keyboard.press('Escape');
  await page.getByRole('slider', { name: 'Load on web' }).press('ArrowRight');
  await playground.button(/^Replicas/, playground.card('web')).press('Enter');
  await expect(playground.field('Replicas')).toBeFocused();
  await page.keyboard.type('5\n');
  await expect(playground.button('Replicas 5')).toBeFocused();
  expect(changesIn(await playground.share())).toEqual([
    { load: { app: 'web', to: 110 } },
    { scale: { app: 'web', replicas: 5 } },
  ]);
  await page.keyboard.press('k');
  await expect(playground.clock).not.toHaveAttribute('data-time', '0');
});

test('on a phone the panels are tabs, and nothing is wider than the screen', async ({ playground, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await playground.open(libraryScenario('examples/flash-sale'), 150);
  for (const name of ['Controls', 'Inspect', 'Charts', 'Cluster']) {
    await page.getByRole('tab', { name, exact: true }).click();
    await expect(playground.button('Share')).toBeInViewport({ ratio: 1 });
    await expect(playground.clock).toBeInViewport({ ratio: 1 });
    await expectNoViolations(page);
  }
});
