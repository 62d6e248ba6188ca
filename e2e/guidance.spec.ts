import type { Page } from '@playwright/test';
import { libraryScenario } from '../tests/support/run';
import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';
import { explanation } from './support/stage';

const tip = (page: Page) => page.getByRole('tooltip');

test('terms explain themselves under the pointer and in focus', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/flash-sale'), 180);
  await playground.workload('web').getByText('HPA', { exact: true }).hover();
  await expect(tip(page)).toContainText('Horizontal Pod Autoscaler');
  await page.locator('[data-stats]').getByText('p95').hover();
  await expect(tip(page)).toContainText('95 in 100 requests');
  await page.locator('[data-pending]').getByText('Pending', { exact: true }).hover();
  await expect(tip(page)).toContainText('has no node yet');
  await page.keyboard.press('Escape');
  await expect(tip(page)).toBeHidden();

  await playground.workload('web').press('Enter');
  await expect(playground.workload('web')).toHaveAttribute('aria-current', 'true');
  const sentence = explanation(page).locator('[data-terms]').first();
  await sentence.focus();
  await expect(sentence).toHaveAccessibleDescription(/Pod One running copy|Replicas The number/);
  await page.keyboard.press('Escape');
  await expect(tip(page)).toBeHidden();
  await expect(playground.workload('web')).toHaveAttribute('aria-current', 'true');

  await playground.clock.press('Enter');
  await expect(playground.field('Time')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(playground.clock).toBeFocused();
  await expect(tip(page)).toBeHidden();
  await page.keyboard.press('Shift+Tab');
  await expect(tip(page)).toContainText('Play');
});

test('the graph and the charts can be read as tables, by keyboard', async ({ playground, page }) => {
  await playground.open({ ...quietCluster(), timeline: [{ at: 60, scale: { app: 'web', replicas: 5 } }] }, 120);
  const rows = playground.dialog.getByRole('row');
  await playground.button('The cluster as tables').press('Enter');
  await expect(rows.nth(1).locator('> *')).toContainText(['web', '5', '5', '0', '–', '100', '100']);
  await page.getByRole('tab', { name: 'Pods' }).press('Enter');
  await page.getByRole('searchbox').fill('web-');
  await expect(playground.dialog).toContainText('Rows 1 to 5 of 5');
  await page.getByRole('tab', { name: 'Nodes', exact: true }).press('Enter');
  await playground.button('main-2', playground.dialog).press('Enter');
  await expect(playground.card('main-2')).toBeVisible();

  await playground.select('web');
  await playground.button('The charts as tables').press('Enter');
  await page.getByRole('tab', { name: /^Pods/ }).press('Enter');
  await expect(rows.nth(1).locator('> *')).toHaveText(['0:00', '4', '4']);
  await expect(rows.nth(2).locator('> *')).toHaveText(['1:00', '5', '4']);
  await playground.button('1:00', playground.dialog).press('Enter');
  await playground.expectTime(60);
});

test('an icon button is named on hover and on focus', async ({ playground, page }) => {
  await playground.open(quietCluster());
  const fit = playground.button('Fit to view');
  await expect(async () => {
    await page.mouse.move(0, 0);
    await fit.hover();
    await expect(tip(page)).toHaveText('Fit to view', { timeout: 2000 });
  }).toPass();
  await page.mouse.move(0, 0);
  await expect(tip(page)).toBeHidden();
  await playground.button('Zoom in').press('Tab');
  await expect(fit).toHaveAccessibleDescription('Fit to view');
  await page.keyboard.press('Escape');
  await expect(tip(page)).toBeHidden();
});
