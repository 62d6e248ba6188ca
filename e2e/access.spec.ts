import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

test('a chosen theme overrides the system’s and survives a reload', async ({ playground, page }) => {
  await playground.open(quietCluster());
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await playground.settingsMenu.click();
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
  await playground.workload('web').press('Enter');
  const actions = playground.button('Actions for web');
  await actions.press('Enter');
  await page.getByRole('menuitem', { name: /^Scale/ }).press('Enter');
  await expect(playground.field('Replicas')).toBeFocused();
  await page.keyboard.type('5\n');
  await expect(actions).toBeFocused();
  expect(changesIn(await playground.share())).toEqual([
    { load: { app: 'web', to: 105 } },
    { scale: { app: 'web', replicas: 5 } },
  ]);
  await page.keyboard.press('k');
  await expect(playground.clock).not.toHaveAttribute('data-time', '0');
});

test('with reduced motion nothing is animated', async ({ playground, page }) => {
  const animations = () => page.evaluate(() => document.getAnimations().length);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await playground.open(quietCluster());
  await expect.poll(animations).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await playground.more('web', 'Spike');
  await playground.button('Play').click();
  await expect(playground.clock).not.toHaveAttribute('data-time', '0');
  expect(await animations()).toBe(0);
});
