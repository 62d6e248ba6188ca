import { deployment, manifest } from '../tests/support/manifests';
import { buildScenario } from '../tests/support/run';
import { FIRST_SCREEN_BYTES, measureFirstScreen } from '../tools/bench/browser/first-screen';
import { expect, test } from './support/playground';

test.describe(() => {
  test.use({ isFirstVisit: true });

  for (const language of ['en', 'ja']) {
    test(`the first screen in "${language}" stays within its size`, async ({ playground }) => {
      const { bytes, scripts } = await measureFirstScreen(playground.page, `./?lang=${language}`);
      expect(scripts.join()).toContain('engine.worker');
      expect(bytes).toBeLessThanOrEqual(FIRST_SCREEN_BYTES);
    });
  }
});

test('a change to a scenario of many workloads is saved, though the engine packs it', async ({ playground, page }) => {
  const workloads = Array.from({ length: 300 }, (_, index) => deployment(`app-${index}`, { replicas: 0 }));
  await playground.open(buildScenario({}, ...workloads));
  await playground.setLoad('app-0', 77);
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes('saved')));
  await page.reload();
  await playground.ready();
  await playground.select('app-0');
  await expect(playground.knob('Load')).toHaveValue('77');
});

test('a link of thousands of workloads is read off the page’s thread, also after a reload', async ({
  playground,
  page,
}) => {
  const workers: string[] = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const workloads = Array.from({ length: 2000 }, (_, index) => deployment(`app-${index}`, { replicas: 0 }));
  await playground.open(buildScenario({}, ...workloads));
  await expect(playground.listed('app-0')).toBeVisible();
  await page.reload();
  await expect(playground.listed('app-0')).toBeVisible();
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
  await expect(page.locator('[data-pool]')).toHaveCount(24);
  await expect(page.getByText('Pools not drawn: 977.')).toBeAttached();
  expect(await page.locator('*').count()).toBeLessThan(3000);
});

test('a large cluster is a canvas, and selecting or zooming gives detail again', async ({ playground, page }) => {
  await playground.open(
    buildScenario(
      { cluster: { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 400 }] } },
      deployment('web', { replicas: 12_000, cpu: '250m', memory: '128Mi' }),
    ),
  );
  const [canvas, pods] = [page.getByLabel('Nodes of main'), page.locator('[data-pod]')];
  await expect(page.locator('[data-pool]')).toContainText('400 nodes');
  await expect(pods).toHaveCount(0);

  await canvas.press('ArrowRight');
  await canvas.press('ArrowRight');
  await expect(page.locator('[data-node="main-2"] [data-pod]').first()).toBeVisible();
  await expect(playground.nodes()).toHaveCount(1);
  const name = String(await pods.last().getAttribute('data-pod'));
  await pods.last().click();
  await expect(playground.controls).toContainText(name);

  const { x, y, width, height } = (await canvas.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(playground.controls.getByRole('heading', { level: 2 })).toHaveText(/main-\d\d+/);
  await expect(async () => {
    await page.mouse.wheel(0, -200);
    await expect(page.locator('.pools')).toHaveAttribute('data-detail', 'bars', { timeout: 500 });
  }).toPass({ intervals: [0] });
  await expect.poll(() => pods.count()).toBeGreaterThan(100);
  expect(await playground.nodes().count()).toBeLessThan(100);
});
