import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { Learner } from './support/lessons';
import { expect, test } from './support/playground';

// What released versions wrote must open in this one.

const SITE = 'https://example.com/scalescope/';
const released = (name: string): string => readFileSync(`fixtures/formats/${name}`, 'utf8');
const linkTo = (kind: string): string => JSON.parse(released('other-links-v1.json'))[kind].replace(SITE, './');
const verdictOn = (page: Page): Locator =>
  page.getByRole('region', { name: 'Challenge', exact: true }).getByRole('status');

test('a shared run of format 1 opens at its moment', async ({ playground, page }) => {
  await page.goto(`./#${released('link-v1.txt').trim().split('#').at(-1)}`);
  await playground.expectTime(600);
  await expect(playground.button('Scenario: format-1')).toBeVisible();
});

test('a comparison’s link of format 1 opens both runs', async ({ playground: { page, dialog } }) => {
  await page.goto(linkTo('comparison'));
  // One run scales web at 1:00, just after a scan of the cluster autoscaler, which acts at its next.
  await expect(dialog.getByRole('region', { name: 'The runs part at 1:10' })).toBeVisible();
  // Two e2-standard-4 for an hour.
  await expect(dialog.locator('tr[data-figure=cost]')).toContainText(/\$0\.268.*worse/);
});

test('an embed’s link of format 1 opens at its moment, without menus', async ({ playground, page }) => {
  await page.goto(linkTo('embed'));
  await playground.expectTime(300);
  await expect(playground.workload('web').getByTitle('20 of 20 pods ready')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Open in Scalescope' })).toBeVisible();
  await expect(playground.button('Share')).toHaveCount(0);
});

test('a trainer’s lesson of format 1 can be followed', async ({ playground: { page } }) => {
  const learner = new Learner(page);
  await page.goto(linkTo('lesson'));
  await expect(learner.panel).toContainText('More pods');
  await learner.main.click();
  await learner.panel.getByRole('radio', { name: '20', exact: true }).check();
  await learner.main.click();
  await learner.expectOutcome({ explain: 'All twenty have a node.', check: [{ series: 'readyPods/web' }] });
});

test('a trainer’s challenge of format 1 keeps its seal and its solution', async ({ playground, page }) => {
  await page.goto(linkTo('challenge'));
  await playground.button('Check').click();
  await expect(verdictOn(page)).toContainText('Not yet');
  for (const help of ['Hint 1 of 1', 'Solution', 'Apply it and check']) await playground.button(help).click();
  await expect(verdictOn(page)).toContainText('Solved');
});

test('a solution of format 1 still solves the library’s challenge', async ({ playground: { page } }) => {
  await page.goto(linkTo('solution'));
  await expect(verdictOn(page)).toContainText('Solved');
});

test('a browser that version 1 left has its work, draft, baseline, import and settings', async ({
  playground,
  page,
}) => {
  await page.addInitScript((text) => {
    const dump = JSON.parse(text);
    Object.assign(localStorage, dump.localStorage);
    Object.assign(sessionStorage, dump.sessionStorage);
  }, released('storage-v1.json'));
  await page.goto('./');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
  await playground.button('English').click();
  await expect(playground.button('Scenario: Flash sale')).toBeVisible();
  await playground.expectTime(120);

  await playground.showTab('YAML');
  await expect(page.getByRole('textbox', { name: 'Scenario as YAML' })).toContainText('# not applied yet');
  await playground.button('Compare').click();
  await expect(playground.dialog.getByRole('region', { name: 'Outcome' })).toBeVisible();
  await playground.button('Close', playground.dialog).click();
  await playground.button('Export').click();
  await playground.dialog.getByRole('tab', { name: 'Changed objects' }).click();
  await expect(playground.dialog).toContainText(/kubectl .*api.*300m/);
  await playground.button('Close', playground.dialog).click();
  await playground.fromScenarioMenu('Saved work');
  await expect(playground.dialog.getByRole('listitem')).toHaveText([/^Flash sale/]);
});
