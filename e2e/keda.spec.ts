import { deployment, manifest } from '../tests/support/manifests';
import { buildScenario } from '../tests/support/run';
import { expect, test } from './support/playground';
import { changesIn } from './support/scenarios';
import { explanation } from './support/stage';

const unknownScaler = () =>
  buildScenario(
    { apps: { web: { load: 120, cpuPerRequest: '2ms' } } },
    deployment('web', { replicas: 2 }),
    manifest('ScaledObject', 'web', {
      scaleTargetRef: { name: 'web' },
      minReplicaCount: 1,
      triggers: [{ type: 'external', name: 'orders' }],
    }),
  );

test('the inspector asks for a target, and the form sets it, a formula and a pause', async ({ playground, page }) => {
  await playground.open(unknownScaler(), 60);
  await playground.press('web', /Needs a target/);
  await playground.submit({ Target: '40' });
  await playground.goTo('3m');
  await playground.select('web');
  await expect(explanation(page)).toContainText('web stays at 3 replicas');

  await playground.press('web', /^Triggers/);
  await playground.dialog.getByText('Formula: one metric').click();
  await playground.fill({ Formula: 'order * 2', 'Target of the formula': '40' });
  await playground.button('Apply', playground.dialog).click();
  await expect(playground.dialog).toContainText('Did you mean orders?');
  await playground.dialog.getByText('Pausing').click();
  await playground.submit({ Formula: 'orders * 2', 'Pause at': '1' });
  await playground.goTo('4m');
  await playground.select('web');
  await expect(playground.card('web')).toContainText('Paused');
  await explanation(page)
    .getByRole('button', { name: /Resume autoscaling/ })
    .click();
  await playground.goTo('6m');
  await playground.select('web');
  await expect(explanation(page)).toContainText('web stays at 6 replicas');
});

test("the cluster's form sets the version, and clears it", async ({ playground }) => {
  await playground.open(unknownScaler(), 60);
  await playground.press('Cluster', /^Limits/);
  await expect(playground.field('Kubernetes version')).toHaveAttribute('placeholder', '1.37');
  await playground.submit({ 'Kubernetes version': 'v1.34' });
  expect(changesIn(await playground.share())).toEqual([{ cluster: { kubernetesVersion: '1.34' } }]);
  await playground.press('Cluster', 'Limits, zones and version 1.34');
  await playground.submit({ 'Kubernetes version': '' });
  await expect(playground.card('Cluster')).not.toContainText('1.34');
});
