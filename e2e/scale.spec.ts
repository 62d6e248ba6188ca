import { deployment, manifest } from '../tests/support/manifests';
import { buildScenario } from '../tests/support/run';
import { FIRST_SCREEN_BYTES, measureFirstScreen } from '../tools/bench/browser/first-screen';
import { expect, test } from './support/playground';
import { explanation } from './support/stage';

for (const language of ['en', 'ja']) {
  test(`the first screen in "${language}" stays within its size`, async ({ playground }) => {
    const { bytes, scripts } = await measureFirstScreen(playground.page, `./?lang=${language}`);
    expect(scripts.join()).toContain('engine.worker');
    expect(bytes).toBeLessThanOrEqual(FIRST_SCREEN_BYTES);
  });
}

test('a change to a scenario of many workloads is saved, though the engine packs it', async ({ playground, page }) => {
  const workloads = Array.from({ length: 300 }, (_, index) => deployment(`app-${index}`, { replicas: 0 }));
  await playground.open(buildScenario({}, ...workloads));
  expect(await playground.controls.getByRole('article').count()).toBeLessThan(30);
  await playground.setLoad('app-0', 77);
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes('saved')));
  await page.reload();
  await expect(playground.card('app-0').getByLabel('Load', { exact: true })).toHaveValue('77');
});

test('a link of thousands of workloads is read off the page’s thread, also after a reload', async ({
  playground,
  page,
}) => {
  const workers: string[] = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const workloads = Array.from({ length: 2000 }, (_, index) => deployment(`app-${index}`, { replicas: 0 }));
  await playground.open(buildScenario({}, ...workloads));
  await expect(playground.card('app-0')).toBeVisible();
  await page.reload();
  await expect(playground.card('app-0')).toBeVisible();
  expect(workers.filter((url) => url.includes('link.worker'))).toHaveLength(2);
});

test('a link with thousands of pools, labels and budgets draws few of them', async ({ playground, page }) => {
  const names = Array.from({ length: 1000 }, (_, index) => `n${index}`);
  const labels = Object.fromEntries(names.map((name) => [name, 'yes']));
  const nodePools = [{ name: 'main', nodes: 1, labels }, ...names.map((name) => ({ name, nodes: 0 }))];
  const budgets = names.map((app) =>
    manifest('PodDisruptionBudget', app, { maxUnavailable: 1, selector: { matchLabels: { app } } }),
  );
  await playground.open(buildScenario({ cluster: { nodePools } }, deployment('web'), ...budgets));
  await expect(playground.controls.getByRole('button', { name: 'Show more (950 left)' })).toHaveCount(2);
  expect(await page.locator('*').count()).toBeLessThan(3000);
});

test('in a large cluster a pod is found by name, zoomed to and explained', async ({ playground, page }) => {
  await playground.open(
    buildScenario(
      { cluster: { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 400 }] } },
      deployment('web', { replicas: 12_000, cpu: '250m', memory: '128Mi' }),
    ),
  );
  await expect(page.getByLabel('Nodes of main')).toBeVisible();
  await expect(page.locator('[data-pod]')).toHaveCount(0);

  await playground.button('Find a node or pod by name').click();
  await page.getByRole('searchbox').fill('web-');
  const match = playground.button(/^Pod web-/, playground.dialog).last();
  const name = (await match.innerText()).replace('Pod ', '');
  await match.click();

  const pod = page.locator(`[data-pod="${name}"]`);
  // Under the graph's zoom, the browser's ratio for a whole element can be a rounding error short of 1.
  await expect(pod).toBeInViewport({ ratio: 0.9999 });
  await expect(pod).toHaveAttribute('aria-pressed', 'true');
  const node = await page.locator('.node', { has: pod }).locator('[data-node]').getAttribute('data-node');
  await expect(explanation(page)).toContainText(`Pod ${name}`);
  await expect(explanation(page)).toContainText(String(node));

  await page.getByRole('tab', { name: 'Details' }).click();
  await playground.button('web', page.getByRole('tabpanel', { name: 'Details' })).click();
  await expect(page.getByRole('listitem').filter({ hasText: /^web-/ }).first()).toBeVisible();
  expect(await page.locator('li[aria-posinset]').count()).toBeLessThan(50);
});
