import { libraryScenario } from '../tests/support/run';
import { expect, test } from './support/playground';
import { quietCluster } from './support/scenarios';
import { explanation, nodeCard, scripted, selectNode } from './support/stage';

const withNodes = (nodes: number) => ({ ...quietCluster(), cluster: { nodePools: [{ name: 'main', nodes }] } });

test('pods wait, a node boots for them, and it goes again when they do', async ({ playground, page }) => {
  // Two nodes hold 14 of these pods.
  const scenario = scripted(
    { at: 60, scale: { app: 'web', replicas: 17 } },
    { at: 300, scale: { app: 'web', replicas: 14 } },
    { at: 400, scale: { app: 'web', replicas: 3 } },
  );
  await playground.open(scenario, 61);
  const placeOfFirst = await nodeCard(page, 'main-1').boundingBox();
  await expect(page.locator('[data-pod^="web"][data-status="starting"]')).toHaveCount(10);
  await expect(page.locator('[data-pending] [data-pod][data-status="pending"]')).toHaveCount(3);

  await playground.goTo('1m30s');
  await expect(page.locator('[data-pending]')).toContainText('waiting for 1 node');
  await expect(nodeCard(page, 'main-3')).toContainText(/booting · ready in \d:\d\d/);
  await expect(playground.workload('web')).toContainText('14 of 17 ready');

  await playground.goTo('5m');
  await expect(page.locator('[data-pending]')).toHaveCount(0);
  await expect(page.locator('[data-pod][data-status="terminating"]')).toHaveCount(3);
  await expect.poll(async () => (await nodeCard(page, 'main-1').boundingBox())?.x).toBe(placeOfFirst?.x);

  await playground.goTo('10m');
  await expect(page.locator('.node[data-status="unneeded"]').first()).toContainText(/unneeded · goes in \d:\d\d/);
  await playground.goTo('20m');
  await expect(page.locator('[data-node]')).toHaveCount(2);
});

test('troubled nodes and pods say so in words', async ({ playground, page }) => {
  const timeline = [
    { at: 10, cordon: { node: 'main-1' } },
    { at: 10, failNode: { node: 'main-2' } },
    { at: 85, reclaim: { node: 'main-3' } },
  ];
  const nodePools = [{ name: 'main', nodes: 4, spot: true }];
  await playground.open({ ...quietCluster(), cluster: { nodePools }, timeline }, 90);
  await expect(nodeCard(page, 'main-1')).toContainText('cordoned');
  await expect(nodeCard(page, 'main-2')).toContainText('not ready');
  await expect(nodeCard(page, 'main-3')).toContainText('reclaimed');
  await expect(page.locator('[data-pool="main"]')).toContainText('Spot');
  await expect(nodeCard(page, 'main-2').getByRole('button', { name: /^Pod web.*unreachable$/ })).toHaveCount(1);
});

test('selecting a workload marks where its pods may and may not go', async ({ playground, page }) => {
  await playground.open(libraryScenario('examples/dedicated-pool'), 600);
  await expect(page.locator('[data-pool="data"]')).toContainText('team=data:NoSchedule');
  await playground.workload('web').click();
  await expect(playground.button('Node general-2, ready, the selected pods may run here')).toBeVisible();
  await expect(playground.button('Node data-1, ready, the selected pods may not run here')).toBeVisible();
  await playground.button('Clear selection').click();
  await expect(playground.button('Node data-1, ready')).toBeVisible();
});

test('the keyboard reaches a pool, its node and a pod on it', async ({ playground, page }) => {
  const quiet = quietCluster();
  await playground.open({ ...quiet, cluster: { ...quiet.cluster, systemPods: 'none' } }, 30);
  await playground.workload('web').focus();
  for (const [key, heading] of [
    ['Tab', 'Node pool main'],
    ['ArrowDown', 'Node main-1'],
    ['ArrowRight', /^Pod web-/],
    ['ArrowDown', 'Node main-2'],
  ] as const) {
    await page.keyboard.press(key);
    await page.keyboard.press('Enter');
    await expect(explanation(page).getByRole('heading', { level: 2 })).toHaveText(heading);
  }
});

test('sixty nodes are tiles, all in view, and each can be selected', async ({ playground, page }) => {
  await playground.open(withNodes(60));
  await expect(page.locator('[data-node]')).toHaveCount(60);
  await expect(page.locator('[data-pod]')).toHaveCount(0);
  await expect(nodeCard(page, 'main-60')).toBeInViewport({ ratio: 1 });
  await selectNode(page, 'main-60');
  await expect(explanation(page)).toContainText('Node main-60');
});

test('hundreds of nodes are a heat map that zooms in to nodes and fits again', async ({ playground, page }) => {
  await playground.open(withNodes(400));
  const heatMap = page.getByLabel('Nodes of main');
  await heatMap.press('ArrowRight');
  await heatMap.press('ArrowRight');
  await expect(explanation(page)).toContainText('Node main-2');
  await expect(page.locator('[data-node]')).toHaveCount(0);

  for (let step = 0; step < 4; step++) await playground.button('Zoom in').click();
  await expect(heatMap).toHaveCount(0);
  await expect(page.locator('[data-node]').first()).toBeAttached();
  expect(await page.locator('[data-node]').count()).toBeLessThan(150);

  await playground.button('Fit to view').click();
  await expect(heatMap).toBeInViewport({ ratio: 0.99 });
  await expect(playground.button('Fit to view')).toBeHidden();
});

test('a node is found by name', async ({ playground, page }) => {
  await playground.open(withNodes(400));
  await playground.button('Find a node or pod by name').click();
  await page.getByRole('searchbox').fill('main-31');
  await playground.button('Node main-315').click();
  await expect(explanation(page)).toContainText('Node main-315');
});

test('an empty cluster says what to do', async ({ playground, page }) => {
  await playground.open({ ...quietCluster(), apps: {}, manifests: [] });
  await expect(page.getByText('Nothing runs here yet')).toBeVisible();
});
