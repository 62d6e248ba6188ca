import type { Page } from '@playwright/test';
import { DAY } from '../src/kube/duration';
import { encodeLink } from '../src/scenario/link';
import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

const editorOf = (page: Page) => page.getByRole('textbox', { name: 'Scenario as YAML' });
const load = (to: number) => ({ load: { app: 'web', to } });

test('undo and redo outlast a reload', async ({ playground, page }) => {
  await playground.open(quietCluster());
  const header = page.getByRole('banner');
  for (const rate of [200, 300, 400]) await playground.setLoad('web', rate);
  await playground.button('Undo', header).click();
  await page.reload();
  await playground.ready();
  await playground.button('Redo', header).click();
  expect(changesIn(await playground.share())).toEqual([200, 300, 400].map(load));
  for (let steps = 0; steps < 2; steps++) await playground.button('Undo', header).click();
  expect(changesIn(await playground.share())).toEqual([load(200)]);
});

test('a YAML draft stays with its scenario, and its Secret is never stored', async ({ playground, page }) => {
  await playground.open(quietCluster());
  await playground.showTab('YAML');
  await editorOf(page).press('ControlOrMeta+Home');
  await page.keyboard.insertText('kind: Secret\nstringData:\n  password: MARKER\n---\n# mine\n');
  await expect(page.getByText('never stored')).toBeVisible();
  await playground.open({ ...quietCluster(), name: 'Theirs' }, 5);
  await editorOf(page).press('ControlOrMeta+Z');
  await expect(editorOf(page)).toContainText('name: Theirs');
  await expect(playground.button('Apply')).toBeDisabled();
  await playground.open(quietCluster());
  await expect(editorOf(page)).toContainText('MARKER');
  await page.reload();
  await playground.showTab('YAML');
  await expect(editorOf(page)).toContainText('# mine');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('MARKER');
});

test('a half-written lesson and deleted work outlast a reload', async ({ playground, page }) => {
  const openForm = async () => {
    await playground.button('Lessons').click();
    await playground.choose(playground.button('For trainers'), 'Make your own…');
  };
  await playground.open(quietCluster());
  await openForm();
  await playground.fill({ Title: 'Half done' });
  await page.keyboard.press('Escape');
  await playground.setLoad('web', 250);
  await playground.fromScenarioMenu('Saved work');
  await playground.button('Delete Quiet').click();
  await page.reload();
  await playground.fromScenarioMenu('Saved work');
  await playground.button('Undo', playground.dialog).click();
  await page.getByRole('button', { name: /^Quiet/ }).click();
  await openForm();
  await expect(playground.field('Title')).toHaveValue('Half done');
});

test('saved work that is refused is repaired as text', async ({ playground, page }) => {
  await playground.open(quietCluster());
  const scenario = { ...quietCluster(), timeline: [{ at: 500 * DAY, ...load(250) }] };
  const record = { version: 1, name: 'Broken', link: encodeLink({ scenario, time: 0 }), time: 0, savedAt: 1 };
  await page.evaluate((text) => localStorage.setItem('scalescope.saved.a', text), JSON.stringify(record));
  await playground.fromScenarioMenu('Saved work');
  await page.getByRole('button', { name: /^Broken/ }).click();
  await playground.button(/400 days/).click();
  await page.keyboard.press('Backspace');
  await page.keyboard.type('s');
  await playground.submit({}, 'Open');
  await expect(playground.button('Scenario: Broken')).toBeVisible();
  expect((await playground.share()).scenario.timeline).toEqual([{ at: 500, ...load(250) }]);
});
