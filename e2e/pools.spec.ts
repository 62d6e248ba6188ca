import type { Page } from '@playwright/test';
import { deployment } from '../tests/support/manifests';
import { buildScenario } from '../tests/support/run';
import { expect, test } from './support/playground';

const zones = ['us-central1-a', 'us-central1-b'];
const onData = { nodeSelector: { team: 'data' }, tolerations: [{ key: 'team', operator: 'Exists' }] };
const scenario = buildScenario(
  {
    cluster: {
      zones,
      nodePools: [
        { name: 'main', machineType: 'e2-standard-4', nodes: 1, autoscaling: { minNodes: 1, maxNodes: 3 } },
        {
          name: 'data',
          nodes: 1,
          labels: { team: 'data' },
          taints: [{ key: 'team', value: 'data', effect: 'NoSchedule' }],
        },
      ],
    },
    timeline: [
      { at: '1m', scale: { app: 'web', replicas: 8 } },
      { at: '6m', cordon: { node: 'main-1' } },
      { at: '6m', loseZone: { zone: zones[1] } },
    ],
  },
  deployment('web', { replicas: 2, cpu: '1', memory: '256Mi' }),
  deployment('orders', { cpu: '100m', memory: '2Gi', pod: onData }),
);

const widthOf = async (page: Page, selector: string): Promise<number> =>
  (await page.locator(selector).first().boundingBox())?.width ?? NaN;

test('pods wait at their true size, a node boots, and states are in words', async ({ playground, page }) => {
  await playground.open(scenario, 90);
  const [pending, data] = [page.locator('[data-pending]'), page.locator('[data-pool="data"]')];
  await expect(pending).toContainText('2 pods wait for 1 node');
  await expect(playground.nodes('main-3')).toContainText(/booting · (ready in )?\d+ s/);
  const placed = await widthOf(page, '[data-node] [data-pod^="web"]');
  expect(placed / (await widthOf(page, '[data-node="main-1"] .node-room'))).toBeCloseTo(1000 / 3920, 2);
  expect(Math.abs(placed - (await widthOf(page, '[data-pending] [data-pod]')))).toBeLessThan(2);
  await expect(data.locator('[data-mark="taint"]')).toHaveText('team=data');
  await expect(data.locator('[data-mark="pin"]')).toHaveText('orders');

  await expect(data).toHaveAttribute('data-resource', 'memoryBytes');
  await playground.button('What the bars show').click();
  await page.getByRole('menuitemradio', { name: 'CPU', exact: true }).click();
  await expect(data).toHaveAttribute('data-resource', 'cpuMilli');
  await expect(page.locator('[data-legend]')).toContainText('Width is CPU requested');

  await playground.select('web');
  await expect(page.locator('[data-pod][data-paled]')).toHaveAccessibleName(/^Pod orders/);
  await expect(playground.nodes('data-1')).toHaveAccessibleName(/may not run here/);

  await playground.goTo('6m10s');
  await expect(playground.nodes('main-1')).toContainText('cordoned');
  await expect(playground.nodes('main-2')).toContainText('not ready');
  await expect(page.locator(`[data-zone="${zones[1]}"]`)).toContainText('Lost');
});

for (const [reducedMotion, travels] of [
  ['no-preference', true],
  ['reduce', false],
] as const) {
  test(`new pods ${travels ? 'travel to their place' : 'do not move with reduced motion'}`, async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion });
    await playground.open(scenario, 55);
    await page.evaluate(() => {
      new MutationObserver(() => {
        if (document.querySelector('.travelling-pod')) document.body.dataset.travelled = 'true';
      }).observe(document.body, { childList: true });
    });
    await playground.button('Play').click();
    await expect(page.locator('[data-node] [data-pod^="web"]')).toHaveCount(8);
    await playground.button('Pause').click();
    await expect(page.locator('.travelling-pod')).toHaveCount(0);
    expect(await page.locator('body').getAttribute('data-travelled')).toBe(travels ? 'true' : null);
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true });

  test('a tap on a pod selects its node first', async ({ playground, page }) => {
    await playground.open(buildScenario({}, deployment('web', { cpu: '1' })));
    const pod = page.locator('[data-pod]');
    await pod.tap();
    await expect(playground.nodes().filter({ has: pod })).toHaveAttribute('aria-current', 'true');
    await expect(pod).toHaveAttribute('aria-pressed', 'false');
    await pod.tap();
    await expect(pod).toHaveAttribute('aria-pressed', 'true');
  });
});
