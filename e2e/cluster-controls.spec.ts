import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

test.beforeEach(({ playground }) => playground.open(quietCluster()));

for (const { item, shown, kind } of [
  { item: 'Lose a zone', shown: 'Zone lost', kind: 'loseZone' },
  { item: 'Stockout', shown: 'Out of stock', kind: 'stockout' },
  { item: 'Metrics outage', shown: 'No metrics', kind: 'metricsOutage' },
  { item: 'Stall the VPA', shown: 'VPA stalled', kind: 'stallVpa' },
]) {
  test(`the fault "${item}" is visible until it is ended`, async ({ playground }) => {
    await playground.choose(playground.button('+ Fault'), item);
    await playground.submit({}, 'Inject');
    await playground.goTo('2m');
    await playground.button(`End: ${shown}`).click();
    await expect(playground.controls.getByRole('region', { name: 'Active faults' })).toBeHidden();
    expect(changesIn(await playground.share())).toMatchObject([{ [kind]: {} }, { recover: { fault: kind } }]);
  });
}

test('a node is tainted, protected, drained and failed from its details', async ({ playground, page }) => {
  const details = page.getByRole('tabpanel', { name: 'Details' });
  await page.getByRole('tab', { name: 'Details' }).click();
  await playground.button(/^main-1/, details).click();
  await playground.button('+ Taint', details).click();
  await playground.submit({ Key: 'repair' }, 'Add');
  await playground.button('Remove repair:NoSchedule', details).click();
  await details.getByLabel('Scale-down disabled').click();
  await expect(details.getByLabel('Scale-down disabled')).toBeChecked();
  await playground.button('Drain', details).click();
  await playground.goTo('3m');
  await expect(playground.nodes('main-2').locator('[data-pod^=web][data-status=ready]')).toHaveCount(4);
  await expect(details).toContainText('Cordoned');
  await playground.button('Fail', details).click();
  await expect(details).toContainText('Not ready');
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
  await expect(playground.workload('indexer')).toContainText('3 of 3 ready');
  await playground.set('indexer', { Replicas: '7' });
  await playground.goTo('10m');
  await expect(page.locator('[data-pending]')).toHaveAttribute('data-pending', '3');
  await expect(playground.card('Cluster')).toContainText('16 of 16 vCPU');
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
  await playground.more('gpus', 'Remove the pool');
  await expect(playground.card('gpus')).toBeHidden();
});
