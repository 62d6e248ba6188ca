import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

test.beforeEach(({ playground }) => playground.open(quietCluster()));

test('a pool gets total limits and a location policy, and loses its per-zone limits', async ({ playground }) => {
  await playground.press('main', /^Machine type/);
  await playground.fill({ Zones: 'us-central1-a, us-central1-b', 'Limits for all zones together': true });
  await expect(playground.field('Max nodes')).toHaveValue('12');
  await playground.submit({ 'Max nodes': '7', 'Location policy': 'ANY' });
  await expect(playground.card('main')).toContainText('Nodes in total');
  await expect(playground.knob('Min nodes')).toHaveValue('4');
  await expect(playground.knob('Max nodes')).toHaveValue('7');
  const autoscaling = { minNodes: null, maxNodes: null, totalMinNodes: 4, totalMaxNodes: 7, locationPolicy: 'ANY' };
  expect(changesIn(await playground.share())).toMatchObject([{ pool: { autoscaling } }]);
});

test('turning auto-provisioning off clears its resource limits', async ({ playground }) => {
  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'Auto-provisioning': true, 'CPU limit': '16', 'Zones of new pools': 'us-central1-b' });
  const limit = playground.knob('CPU limit');
  await expect(limit).toHaveValue('16');
  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'Auto-provisioning': false });
  await expect(limit).toHaveValue('');
  await playground.turn({ 'Auto-provisioning': true, 'CPU limit': '24' });
  await expect(limit).toHaveValue('24');
  await playground.turn({ 'Auto-provisioning': false });
  await expect(limit).toHaveValue('');
});
