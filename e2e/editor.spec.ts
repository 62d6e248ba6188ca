import type { Page } from '@playwright/test';
import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';
import { typeLoad } from './support/stage';

const editorOf = (page: Page) => page.getByRole('textbox', { name: 'Scenario as YAML' });

async function typeAfter(page: Page, line: string, text: string) {
  await editorOf(page).locator('.cm-line', { hasText: line }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.type(text);
}

test.beforeEach(async ({ playground, page }) => {
  await playground.open(quietCluster(), 60);
  await playground.showTab('YAML');
  await expect(editorOf(page)).toContainText('kind: Scenario');
});

test('an edit with completion reaches the run and the controls', async ({ playground, page }) => {
  await typeAfter(page, 'startup: 5s', '\nmemoryP');
  await page.getByRole('option', { name: 'memoryPerRequest' }).click();
  await page.keyboard.type('1Mi');
  await typeAfter(page, 'load: 100', '0 # rush hour');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('slider', { name: 'Load on web' })).toHaveValue('1000');
  await playground.expectTime(60);
  await typeLoad(page, 'web', 250);
  await expect(editorOf(page)).toContainText('to: 250');
  await expect(editorOf(page)).toContainText('# rush hour');
  expect((await playground.share()).scenario.apps.web).toMatchObject({ load: 1000, memoryPerRequest: '1Mi' });
});

test('edits of a manifest and a pool are exported as changes, also after a reload', async ({ playground, page }) => {
  for (const [before, after] of [
    ['maxNodes: 6', 'maxNodes: 9'],
    ['cpu: 500m', 'cpu: 400m'],
  ]) {
    const line = editorOf(page).locator('.cm-line', { hasText: before }).first();
    await line.click();
    const text = await line.innerText();
    await page.keyboard.press('End');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.insertText(text.trim().replace(before, after));
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(playground.button('Apply')).toBeDisabled();
    // Only the lines in view are in the page.
    await page.keyboard.press('ControlOrMeta+End');
  }
  await page.reload();
  await playground.ready();
  await playground.button('Export').click();
  await playground.dialog.getByRole('tab', { name: 'Changed objects' }).click();
  await expect(playground.dialog.locator('pre')).toContainText('{"requests":{"cpu":"400m"}}');
  await playground.dialog.getByRole('tab', { name: 'gcloud' }).click();
  await expect(playground.dialog.locator('pre').first()).toHaveText(
    'gcloud container node-pools update main --cluster="$CLUSTER" --enable-autoscaling --min-nodes=2 --max-nodes=9',
  );
});

test('a half-typed edit is marked at its line, leaves the run alone, and survives the controls and a reload', async ({
  playground,
  page,
}) => {
  const { hash } = await playground.share();
  await typeAfter(page, 'duration: 1h', 'ours or so');
  await expect(page.getByRole('button', { name: /^Line 7 .*spec\.duration/ })).toBeVisible();
  await expect(page.locator('.cm-lintRange-error').first()).toContainText('duration');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(playground.button('Apply')).toBeDisabled();
  expect((await playground.share()).hash).toBe(hash);

  await typeLoad(page, 'web', 250);
  await expect(editorOf(page)).toContainText('to: 250');
  await page.reload();
  await playground.showTab('YAML');
  await expect(editorOf(page)).toContainText('duration: 1hours or so');
  await playground.button('Discard edits').click();
  await expect(editorOf(page)).not.toContainText('or so');
  await expect(editorOf(page)).toContainText('to: 250');
});
