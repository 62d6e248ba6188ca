import { Gestures } from './support/gestures';
import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

test.beforeEach(({ playground }) => playground.open(quietCluster()));

test('each fault is visible beside the chips until it is ended', async ({ playground, page }) => {
  const gestures = new Gestures(page);
  const faults = {
    'Zone lost': 'loseZone',
    'Out of stock': 'stockout',
    'No metrics': 'metricsOutage',
    'VPA stalled': 'stallVpa',
  };
  await gestures.rightClick(gestures.target('zone', 'us-central1-a'), 'Fail the zone');
  await playground.more('Cluster', 'Fault with an end time', 'Stockout');
  await playground.submit({ 'Lasts for': '1h' }, 'Inject');
  await playground.more('Cluster', 'Metrics outage');
  await playground.more('Cluster', 'Stall the VPA');
  await playground.goTo('2m');
  for (const shown of Object.keys(faults)) await gestures.chip(`End: ${shown}`).click();
  await expect(page.locator('[data-chips]').getByRole('group', { name: 'Active faults' })).toBeHidden();
  expect(changesIn(await playground.share())).toEqual([
    { loseZone: { zone: 'us-central1-a' } },
    { stockout: { for: '1h' } },
    { metricsOutage: {} },
    { stallVpa: {} },
    ...Object.values(faults).map((fault) => ({ recover: { fault } })),
  ]);
});

test('a node is tainted, protected, drained and failed from its menu', async ({ playground, page }) => {
  const gestures = new Gestures(page);
  const node = gestures.target('node', 'main-1');
  const choose = (...labels: string[]): Promise<void> => gestures.rightClick(node.getByText('node 1'), ...labels);
  await choose('Taints and labels', 'Another taint…');
  await playground.submit({ Key: 'repair' }, 'Add');
  await choose('Taints and labels', 'Remove taint repair:NoSchedule');
  await expect(node).not.toContainText('repair');
  await choose('Disable scale-down');
  await expect(gestures.toast).toContainText('scale-down-disabled=true');
  await choose('Drain');
  await playground.goTo('3m');
  await expect(playground.nodes('main-2').locator('[data-pod^=web][data-status=ready]')).toHaveCount(4);
  await expect(node).toHaveAttribute('data-status', 'cordoned');
  await choose('Fail');
  await expect(node).toHaveAttribute('data-status', 'notReady');
});

test('a parameter shows its basis, and is changed and reset', async ({ playground }) => {
  await playground.press('Cluster', /^Parameters/);
  await expect(playground.dialog.getByText('assumed', { exact: true }).first()).toBeVisible();
  await playground.dialog.getByRole('textbox').first().fill('45');
  await playground.submit();
  await playground.press('Cluster', 'Parameters 1 changed');
  await playground.button(/^Reset .* to 90$/).click();
  await playground.submit();
  expect(changesIn(await playground.share())).toEqual([
    { cluster: { parameters: { nodeBootSeconds: 45 } } },
    { cluster: { parameters: { nodeBootSeconds: null } } },
  ]);
});

test('a cluster CPU limit stops a hand-made pool, built from an empty cluster', async ({ playground, page }) => {
  await playground.fromScenarioMenu('New empty cluster');
  await playground.press('default-pool', /^Machine type/);
  await playground.submit({ 'Resize to': '3' });
  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'Auto-provisioning': true, 'CPU limit': '16', 'Memory limit': '1Ti' });
  await playground.more('Cluster', 'Add an app');
  await playground.submit({ Name: 'indexer', 'CPU request': '2500m', Replicas: '3' }, 'Add');
  await playground.press('Cluster', 'Run start');
  await playground.submit({ 'System pods': 'perNode', 'Start from this set-up': true }, 'Apply and restart');
  await expect(playground.workload('indexer')).toContainText('3 pods ready');
  await playground.set('indexer', { Replicas: '7' });
  await playground.goTo('10m');
  await expect(page.locator('[data-target=pending]')).toContainText('3 pods');
  await expect(playground.nodes()).toHaveCount(4);
  await playground.find('Pending pods');
  await expect(playground.controls).toContainText('max cluster cpu limit reached');
});

test('zone spread with minDomains brings nodes to empty zones', async ({ playground, page }) => {
  await playground.press('main', /^Machine type/);
  await playground.fill({ Zones: 'us-central1-a, us-central1-b, us-central1-c', 'Min nodes': '0' });
  await playground.fill({ 'A different size in each zone': true });
  const sizes = playground.dialog.getByLabel('Value', { exact: true });
  await sizes.nth(1).fill('0');
  await sizes.nth(2).fill('0');
  await playground.submit();
  await playground.goTo('2m');
  await expect(playground.nodes()).toHaveCount(1);
  await playground.more('Cluster', 'Add an app');
  await playground.fill({ Name: 'tiles', 'CPU request': '100m', Replicas: '6' });
  await page.getByRole('tab', { name: 'Spread' }).click();
  await playground.button('Add to Topology spread').click();
  await playground.submit({ 'Min domains': '3' }, 'Add');
  await playground.goTo('10m');
  await expect(playground.nodes()).toHaveCount(3);
  for (const node of await playground.nodes().all()) await expect(node.locator('[data-pod^=tiles]')).toHaveCount(2);
});

test('a Spot pool with GPUs is added and removed', async ({ playground, page }) => {
  await playground.more('Cluster', 'Add a node pool');
  await playground.fill({ Name: 'main', 'Machine type': 'n1-standard-4', GPU: 'nvidia-tesla-t4', Spot: true });
  await playground.button('Add', playground.dialog).click();
  await expect(playground.field('Name')).toHaveAccessibleDescription(/already in use/);
  await playground.submit({ Name: 'gpus' }, 'Add');
  await expect(page.locator('[data-pool=gpus]')).toContainText('n1-standard-4');
  await playground.more('gpus', 'Delete');
  await expect(page.locator('[data-pool=gpus]')).toBeHidden();
});
