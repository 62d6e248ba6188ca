import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { encodeLink } from '../src/scenario/link';
import { libraryScenario, parseScenario } from '../tests/support/run';
import { expectAccessible } from './support/axe';
import { expect, Playground, test } from './support/playground';
import { quietCluster } from './support/scenarios';

const WORK = { timeout: 60_000 };
const flashSale = () => ({ ...libraryScenario('examples/flash-sale'), duration: 600, expect: [] });

async function openTab(playground: Playground, name: string) {
  await playground.button('Compare').click();
  await playground.dialog.getByRole('tab', { name }).click();
}

test('a finding of the report leads to its moment', async ({ playground, page }) => {
  await playground.open(flashSale());
  await openTab(playground, 'Report');
  const finding = playground.dialog.getByRole('listitem').filter({ hasText: 'waited for nodes to boot' });
  await expect(finding).toContainText(/web lost [\d,]+ requests/, WORK);
  await expectAccessible(page, 'report');

  const link = finding.getByRole('button');
  const [minutes, seconds] = (await link.innerText()).match(/\d+/g).map(Number);
  await link.press('Enter');
  await playground.expectTime(60 * minutes + seconds);
  await expect(page.locator('[data-target=node][data-status=booting]').first()).toBeVisible();
});

test('a long run can be cancelled, and a bad length is refused', async ({ playground }) => {
  await playground.open({ ...flashSale(), duration: 400 * 86_400 });
  await openTab(playground, 'Report');
  await playground.button('Cancel').click();
  await expect(playground.dialog.getByRole('alert')).toHaveText('Cancelled.');
  for (const [length, shown] of [
    ['soon', 'Use a length such as'],
    ['10m', 'Findings'],
  ]) {
    await playground.field('Run length').fill(length);
    await playground.field('Run length').press('Enter');
    await expect(playground.dialog).toContainText(shown, WORK);
  }
});

test('a comparison shows what a change did, and survives a reload and a link', async ({
  playground,
  page,
  browser,
}) => {
  await playground.open(quietCluster(), 60);
  await playground.button('Compare').click();
  await playground.button('Pin as baseline').click();
  await page.getByRole('tab', { name: 'kubectl' }).click();
  const prompt = page.getByLabel('kubectl command');
  await prompt.fill('kubectl set resources deployment web --requests=cpu=2');
  await prompt.press('Enter');
  await expect(playground.button('Undo').first()).toBeEnabled();

  await page.reload();
  await playground.button('Compare').click();
  const outcome = (within: Page) => within.getByRole('region', { name: 'Outcome' }).getByRole('table');
  // Two e2-standard-4 for an hour.
  await expect(outcome(page).locator('[data-figure=cost]')).toContainText(/\$0\.268.*worse/, WORK);
  await expect(playground.dialog.getByRole('region', { name: 'What differs' })).toContainText(
    /requests\.cpu\s*500m → 2/,
  );
  await expect(playground.dialog.getByRole('region', { name: 'The runs part at 1:00' })).toBeVisible();
  await expect(playground.dialog.locator('[data-chart=nodes] .recharts-area-curve')).toHaveCount(2);
  await playground.button('Copy link').click();
  const url = await playground.field('Link to this comparison').inputValue();
  await expectAccessible(page, 'comparison');

  const context = await browser.newContext();
  const other = new Playground(await context.newPage());
  await other.page.goto(url);
  await expect(outcome(other.page)).toHaveText(await outcome(page).textContent(), WORK);
  await other.page.goto(url.slice(0, -20));
  await expect(other.dialog).toContainText('This comparison cannot be opened');
  await context.close();

  await playground.button('Export: Current').click();
  await playground.dialog.getByRole('tab', { name: 'Changed objects' }).click();
  await expect(playground.dialog).toContainText(/kubectl .*web.*cpu/);
  await page.keyboard.press('Escape');
  await playground.button('Open: Baseline').click(WORK);
  const { scenario } = await playground.share();
  expect(encodeLink({ scenario, time: 0 })).toBe(encodeLink({ scenario: quietCluster(), time: 0 }));
});

test('a comparison’s link moves the pinned baseline to the saved work', async ({ playground, page }) => {
  await playground.open({ ...quietCluster(), name: 'Mine' });
  await playground.button('Compare').click();
  await playground.button('Pin as baseline').click();
  const link = encodeLink({ scenario: flashSale(), time: 0 });
  await page.goto(`./#c=1.0.300.auto.0&${link}&${link.replace('s=', 'b=')}`);
  await expect(playground.dialog.getByRole('region', { name: 'Outcome' })).toBeVisible(WORK);
  await expect(playground.dialog).toContainText('now in Saved work, as “Mine (baseline)”');
  expect(await page.evaluate(() => Object.values(localStorage).join())).toContain('Mine (baseline)');
});

test('Tune finds settings that meet the goal, and a point opens as the same run', async ({ playground, page }) => {
  await playground.open(flashSale());
  await openTab(playground, 'Tune');
  await expect(playground.field('HPA target')).toBeChecked(WORK);
  await playground.fill({
    'HPA target': false,
    'Spare pods': false,
    'Machine type': false,
    'Min replicas: values to try': '3, lots',
  });
  await playground.button('Find the best settings').click();
  await expect(playground.field('Min replicas: values to try')).toBeFocused();
  await expect(playground.dialog).toContainText('"lots" is not a whole number');
  await playground.fill({ 'Min replicas: values to try': '3, 6, 14' });
  await playground.button('Find the best settings').click();

  const best = playground.dialog.getByRole('region', { name: 'Best' });
  await expect(best).toContainText(/met on 5 of 5 seeds.*Min replicas 3 → 14/, WORK);
  const cost = await best.locator('[data-figure=cost] dd').first().innerText();
  await playground.dialog.getByText('What this answer rests on').click();
  await expect(playground.dialog).toContainText('10 s (holds at 5 s and 20 s)');
  await expectAccessible(page, 'Tune plot');

  await playground.dialog
    .locator('.recharts-scatter-symbol')
    .filter({ hasText: /Now$/ })
    .locator('circle')
    .last()
    .click();
  await expect(playground.dialog.getByRole('region', { name: 'Now' })).toBeVisible();
  await playground.dialog.getByRole('listbox').press('End');
  await expect(playground.dialog.getByRole('region', { name: 'Now' })).toBeHidden();
  await playground.dialog.getByRole('listbox').press('Home');
  await expect(playground.dialog.getByRole('region', { name: 'Now' })).toContainText('missed: served');
  await playground.button('Table').click();
  await playground.dialog.getByRole('radio', { name: /^Best/ }).check();
  await expectAccessible(page, 'Tune table');

  await playground.button('Export changes').click();
  await expect(playground.dialog).toContainText('"minReplicas":14', WORK);
  await page.keyboard.press('Escape');
  await playground.button('Open as a run').click();
  await expect(playground.dialog).toBeHidden(WORK);
  await openTab(playground, 'Report');
  await expect(playground.dialog.locator('[data-figure=cost] dd').first()).toHaveText(cost, WORK);
});

test('a tuned run is exported with the changes made before the search, also from its link', async ({
  playground,
  page,
}) => {
  const expectBothChanges = async () => {
    await playground.dialog.getByRole('tab', { name: 'Changed objects' }).click(WORK);
    await expect(playground.dialog).toContainText(/kubectl .*api.*200m/);
    await playground.dialog.getByRole('tab', { name: 'gcloud' }).click();
    await expect(playground.dialog.getByLabel('Changes to the cluster').first()).toContainText('--min-nodes=5');
    await page.keyboard.press('Escape');
  };
  const patch = {
    spec: { template: { spec: { containers: [{ name: 'app', resources: { requests: { cpu: '200m' } } }] } } },
  };
  const { timeline, ...sale } = flashSale();
  await playground.open({
    ...sale,
    timeline: [{ at: 30, by: 'user', patch: { kind: 'Deployment', name: 'api', patch } }, ...timeline],
  });
  await openTab(playground, 'Tune');
  await expect(playground.field('HPA target')).toBeChecked(WORK);
  await playground.fill({ 'HPA target': false, 'Spare pods': false, 'Machine type': false, 'Min replicas': false });
  await playground.fill({ 'Min nodes': true, 'Min nodes: values to try': '5' });
  await playground.button('Find the best settings').click();
  await playground.button('Table').click(WORK);
  await playground.dialog.getByRole('row').filter({ hasText: 'Min nodes' }).getByRole('radio').check();
  await playground.button('Export changes').click();
  await expectBothChanges();

  await playground.button('Open as a run').click();
  await expect(playground.dialog).toBeHidden(WORK);
  await page.reload();
  await playground.ready();
  const { url } = await playground.share();
  await playground.open(quietCluster());
  await page.goto(url);
  await expect(playground.workload('api')).toBeVisible();
  await playground.button('Export', page.getByRole('banner')).click();
  await expectBothChanges();
});

test('Tune can be cancelled, and says when nothing meets the goal', async ({ playground }) => {
  await playground.open({ ...flashSale(), duration: 86_400 });
  await openTab(playground, 'Tune');
  await playground.button('Find the best settings').click(WORK);
  await playground.button('Cancel').click();
  await expect(playground.dialog.getByRole('progressbar')).toBeHidden();

  await playground.fill({
    'Run length': '5m',
    'Highest p95': '5',
    'HPA target': false,
    'Spare pods': false,
    'Machine type': false,
  });
  await playground.button('Find the best settings').click(WORK);
  await expect(playground.dialog.getByRole('status')).toContainText('Nothing meets the goal.', WORK);
});

test('the report and Compare name the app that fares worst, and usage that was assumed', async ({ playground }) => {
  const small = parseScenario(readFileSync('fixtures/verdicts/small-app.yaml', 'utf8'));
  const manifests = small.manifests.filter(({ kind }) => kind === 'Deployment');
  const timeline = [{ at: 0, scale: { app: 'checkout', replicas: 2 } }];
  await playground.open({ ...small, manifests, timeline, apps: { checkout: small.apps.checkout } });
  await openTab(playground, 'Report');
  await expect(playground.dialog.locator('[data-figure=servedPercent]')).toContainText(/66\.\d+%checkout: /, WORK);
  await expect(playground.dialog).toContainText('Scalescope assumed the load, CPU use and memory use of assets');
  await playground.dialog.getByRole('tab', { name: 'Compare' }).click();
  await playground.button('Pin as baseline').click();
  await openTab(playground, 'Compare');
  await expect(playground.dialog.locator('[data-figure=servedPercent]')).toContainText(/worst app66\.\d+%/, WORK);
  await expect(playground.dialog).toContainText('kubectl top pods');
});
