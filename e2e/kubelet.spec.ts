import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';
import { explanation } from './support/stage';

test('a probe, a hook and a disk request are set in the form, and Why mends the probe', async ({
  playground,
  page,
}) => {
  await playground.open(quietCluster());
  await playground.press('web', /^Containers/);
  await playground.dialog.getByText('Probes, hooks, disk and resizing').click();
  await playground.submit({
    'Liveness probe': true,
    Period: '1',
    'preStop sleep': '15',
    'Ephemeral storage': '1Gi',
    'Restart when memory is resized': true,
  });
  const container = {
    name: 'app',
    resources: { requests: { 'ephemeral-storage': '1Gi' } },
    livenessProbe: { periodSeconds: 1, failureThreshold: 3 },
    lifecycle: { preStop: { sleep: { seconds: 15 } } },
    resizePolicy: [{ resourceName: 'memory', restartPolicy: 'RestartContainer' }],
  };
  expect(changesIn(await playground.share())).toMatchObject([
    { patch: { patch: { spec: { template: { spec: { containers: [container] } } } } } },
  ]);

  await playground.goTo('2m');
  await playground.select('web');
  await expect(explanation(page)).toContainText('its liveness probe gives up after 2 s');
  await explanation(page)
    .getByRole('button', { name: /^Apply/ })
    .first()
    .click();
  await playground.goTo('5m');
  await expect(explanation(page)).not.toContainText('gives up');
});
