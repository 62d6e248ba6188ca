import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

test.beforeEach(({ playground }) => playground.open(quietCluster()));

test('a pool gets total limits and a location policy, and loses its per-zone limits', async ({ playground }) => {
  await playground.press('main', /^Machine type/);
  await playground.fill({ Zones: 'us-central1-a, us-central1-b', 'Limits for all zones together': true });
  await expect(playground.field('Max nodes')).toHaveValue('12');
  await playground.submit({ 'Max nodes': '7', 'Location policy': 'ANY' });
  await expect(playground.card('main')).toContainText('4 to 7 nodes over 2 zones');
  const autoscaling = { minNodes: null, maxNodes: null, totalMinNodes: 4, totalMaxNodes: 7, locationPolicy: 'ANY' };
  expect(changesIn(await playground.share())).toMatchObject([{ pool: { autoscaling } }]);
});

test('turning auto-provisioning off clears its resource limits', async ({ playground }) => {
  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'Auto-provisioning': true, 'CPU limit': '16', 'Zones of new pools': 'us-central1-b' });
  await expect(playground.card('Cluster')).toContainText('of 16 vCPU');
  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'Auto-provisioning': false });
  await expect(playground.card('Cluster')).not.toContainText('of 16 vCPU');
});
