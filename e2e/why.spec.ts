import type { Page } from '@playwright/test';
import { patchPodSpec } from '../src/scenario/pod-patch';
import { statefulSet } from '../tests/support/manifests';
import { buildScenario, libraryScenario } from '../tests/support/run';
import { expectAccessible } from './support/axe';
import { expect, test } from './support/playground';
import { explanation, feed } from './support/stage';

const FLASH_SALE = libraryScenario('examples/flash-sale');

async function filterBy(page: Page, menu: RegExp, choice: string) {
  await feed(page).getByRole('button', { name: menu }).click();
  await page.getByRole('menuitemradio', { name: choice, exact: true }).click();
}

test('with nothing selected, the latest decision is explained, and then the wait for capacity', async ({
  playground,
  page,
}) => {
  await playground.open(FLASH_SALE, 170);
  await expect(explanation(page)).toContainText('TriggeredScaleUp');
  await expect(explanation(page).getByRole('timer')).toHaveText(/^\d:\d\d left$/);
  await playground.goTo('8m');
  await expect(explanation(page).getByRole('figure', { name: 'Time from spike to capacity' })).toContainText(
    /metrics.*HPA.*node boot.*pod start/,
  );
});

test('an HPA says why it asked for its pods, and when they will be ready', async ({ playground, page }) => {
  await playground.open(FLASH_SALE, 195);
  await playground.find('HPA web');
  const why = explanation(page).getByRole('article').first();
  await expect(why).toContainText(/^Why 24 pods\?decided at 2:15/);
  await expect(why).toContainText('Rounded up24, within 3 to 40');
  const when = page.locator('[data-when]');
  await expect(when).toHaveText(
    'When will the 13 pods be ready?at 4:20CA scan5 s, doneNode boot55 of 90 sPod start30 s',
  );
  await playground.button(/earlier decisions$/).click();
  await playground.button(/^web: 18 → 24 replicas/).click();
  await expect(playground.controls).toContainText('took web from 18 to 24');
  await expectAccessible(page, 'an HPA in the inspector');
  await playground.goTo('4m19s');
  await playground.expectReady('web', /^(?!24)\d+ of 24/);
  await playground.goTo('4m20s');
  await playground.expectReady('web', /^24 of/);
});

test('the feed filters by autoscaler, by object and by whether anything was done', async ({ playground, page }) => {
  await playground.open(FLASH_SALE, 480);
  await playground.showTab('Decisions');
  const rows = feed(page).getByRole('listitem');
  await filterBy(page, /^Filter by autoscaler/, 'CA');
  await expect(rows.filter({ hasText: /Adding \d+ nodes? to default-pool/ }).first()).toBeAttached();
  await expect(rows.filter({ hasNotText: /^CA/ })).toHaveCount(0);

  await filterBy(page, /^Filter by autoscaler/, 'HPA');
  await expect(rows.first()).toContainText('web stays at');
  await playground.button('Hide decisions to do nothing').click();
  await expect(rows.first()).toContainText(/web from \d+ to \d+/);

  await filterBy(page, /^Filter by object/, 'api');
  await expect(feed(page)).toContainText('No decision matches');
});

test('a row folds its repeats, explains itself and leads to its moment', async ({ playground, page }) => {
  await playground.open(libraryScenario('cases/f04-window-is-no-cooldown'), 1200);
  await playground.showTab('Decisions');
  await expect(feed(page).getByRole('listitem').first()).toContainText(/\d+ times, last at 20:00/);
  await feed(page)
    .getByText(/from 8 (down )?to 4/)
    .click();
  await expect(explanation(page)).toContainText('8 → 4 replicas');
  await playground.button('Go to 17:00', explanation(page)).click();
  await playground.expectTime(1020);
  await playground.button('Explain now').click();
  await expect(playground.card('HPA feed')).toContainText('Why 4 pods?');
});

test('the feed of a long run draws only the rows in view, and scrolls to older ones', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/a-week'), 86_400);
  await playground.showTab('Decisions');
  const rows = feed(page).getByRole('listitem');
  await expect(rows.first()).toHaveAttribute('data-index', '0');
  await rows.first().hover();
  await page.mouse.wheel(0, 8000);
  await expect(rows.first()).toHaveAttribute('data-index', /^\d{3}$/);
  expect(await rows.count()).toBeLessThan(30);
  const row = feed(page).locator(`[data-index="${await rows.nth(5).getAttribute('data-index')}"]`);
  const place = await row.boundingBox();
  await row.click();
  await expect(explanation(page)).toBeVisible();
  expect(await row.boundingBox()).toEqual(place);
});

test('a remedy is applied with one click, and works', async ({ playground }) => {
  await playground.open(libraryScenario('cases/f12-affinity-without-toleration'), 120);
  await playground.select('router');
  await playground.button(/^Apply: .*toleration for team=maps/).click();
  await expect(playground.button(/^Action at 2:00/)).toBeVisible();
  await playground.goTo('12m');
  await playground.expectReady('router', '1 of 1');
  await playground.select((await playground.fact('Pools').textContent()) ?? '');
  await expect(playground.button('Remove team=maps:NoSchedule')).toBeVisible();
});

test('a StatefulSet that lost its toleration runs again after one press', async ({ playground }) => {
  const taints = [{ key: 'team', value: 'x', effect: 'NoSchedule' }];
  const cluster = { systemPods: 'none', nodePools: [{ name: 'main', nodes: 2, taints }] };
  const timeline = [{ at: 10, ...patchPodSpec({ kind: 'StatefulSet', app: 'db' }, { tolerations: null }) }];
  const db = statefulSet('db', { replicas: 2, pod: { tolerations: taints } });
  await playground.open(buildScenario({ cluster, timeline }, db), 120);
  await playground.find('Pending pods');
  await playground.button(/^Apply: Let db tolerate.*Delete db-1 too/).click();
  await playground.goTo('5m');
  await playground.expectReady('db', '2 of 2');
});

test('a pool that has just been added is explained', async ({ playground, page }) => {
  await playground.open(FLASH_SALE, 60);
  await playground.more('Cluster', 'Add a node pool');
  await playground.submit({ Name: 'extra' }, 'Add');
  await expect(explanation(page).getByRole('heading', { name: /^extra/ })).toBeVisible({ timeout: 10_000 });
});
