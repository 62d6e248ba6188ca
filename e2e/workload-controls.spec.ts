import { expect, test } from './support/playground';
import { changesIn, quietCluster } from './support/scenarios';

const podPatch = (spec: object) => ({
  patch: { kind: 'Deployment', name: 'web', patch: { spec: { template: { spec } } } },
});

test.beforeEach(({ playground }) => playground.open(quietCluster()));

test('one drag of the load slider is one action, which can be undone and redone', async ({ playground, page }) => {
  await playground.select('web');
  await playground.controls.getByRole('slider', { name: 'Load on web' }).hover();
  await page.mouse.down();
  await page.mouse.move(page.viewportSize()!.width - 1, 170, { steps: 12 });
  await page.mouse.up();
  const dragged = [{ load: { app: 'web', to: 500 } }];
  expect(changesIn(await playground.share())).toEqual(dragged);
  await page.keyboard.press('Control+z');
  await expect(playground.knob('Load')).toHaveValue('100');
  await page.keyboard.press('Control+Shift+z');
  expect(changesIn(await playground.share())).toEqual(dragged);
});

test('each knob is one action, and a wrong value changes nothing', async ({ playground, page }) => {
  await playground.set('web', { Replicas: '5', 'Memory request': '512' });
  await expect(playground.knob('Memory request')).toHaveAccessibleDescription(/such as 512Mi/);
  await page.keyboard.press('Escape');
  await expect(playground.knob('Memory request')).toHaveValue('512Mi');
  await playground.turn({ 'CPU request': '400m' });
  await playground.press('web', '+ HPA');
  await playground.submit({}, 'Add');
  await expect(playground.knob('CPU target')).toBeVisible();

  await playground.find('HPA web');
  await playground.turn({ 'CPU target': '45', 'Wait before removing pods': '2' });
  await expect(playground.knob('Wait before removing pods')).toHaveAccessibleDescription(/with its unit/);
  await playground.turn({ 'Wait before removing pods': '2 min', 'Min replicas': '99' });
  await expect(playground.knob('Min replicas')).toHaveAttribute('aria-invalid', 'true');
  await playground.turn({ 'Min replicas': '2' });

  await playground.set('main', { 'Max nodes': '8' });
  await playground.listed('main-1').click();
  await playground.turn({ 'Accepts new pods': false, 'Protected from scale-down': true });
  await playground.set('main', { Autoscaling: false });
  await playground.turn({ 'Nodes per zone': '3' });
  await playground.find('Cluster autoscaler');
  await playground.turn({ 'Unneeded below': '65%', Profile: 'optimize-utilization' });
  await expect(playground.knob('Wait before removing nodes')).not.toHaveValue('10 min');
  await playground.turn({ 'Wait before removing nodes': '90s' });

  const hpaPatch = (spec: object) => ({ patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch: { spec } } });
  const target = { type: 'Utilization', averageUtilization: 45 };
  expect(changesIn(await playground.share())).toEqual([
    { scale: { app: 'web', replicas: 5 } },
    podPatch({ containers: [{ name: 'app', resources: { requests: { cpu: '400m' } } }] }),
    { apply: expect.anything() },
    hpaPatch({ metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }] }),
    hpaPatch({ behavior: { scaleDown: { stabilizationWindowSeconds: 120 } } }),
    hpaPatch({ minReplicas: 2 }),
    { pool: { name: 'main', autoscaling: { maxNodes: 8 } } },
    { cordon: { node: 'main-1' } },
    { annotate: { node: 'main-1', key: 'cluster-autoscaler.kubernetes.io/scale-down-disabled', value: 'true' } },
    { pool: { name: 'main', autoscaling: null } },
    { pool: { name: 'main', nodes: 3 } },
    { cluster: { parameters: { caUtilizationThreshold: 0.65 } } },
    { cluster: { profile: 'optimize-utilization' } },
    { cluster: { parameters: { caOptimizedUnneededSeconds: 90 } } },
  ]);
});

test('a spike passes by itself, and a wave can be shaped', async ({ playground }) => {
  const rate = playground.knob('Load');
  await playground.more('web', 'Spike');
  await playground.goTo('1m');
  await expect(rate).toHaveValue('500');
  await playground.goTo('6m');
  await expect(rate).toHaveValue('100');
  await playground.press('web', 'Shape the load');
  await playground.submit({ Shape: 'wave', Lowest: '50', Highest: '200', Period: '10m' });
  await playground.goTo('11m');
  await expect(rate).toHaveValue('200');
});

test('a form shows its error at the field, keeps what was typed while playing, and patches only that', async ({
  playground,
  page,
}) => {
  await playground.button('Play').click();
  await playground.press('web', /^Containers/);
  await playground.fill({ 'Memory request': '1GB' });
  await page.getByRole('tab', { name: 'Spread' }).click();
  await playground.button('Apply').click();
  const field = playground.field('Memory request');
  await expect(field).toBeFocused();
  await expect(field).toHaveAccessibleDescription(/1Gi/);
  await expect(playground.clock).not.toHaveAttribute(
    'data-time',
    (await playground.clock.getAttribute('data-time')) ?? '',
  );
  await expect(field).toHaveValue('1GB');
  await field.fill('1Gi');
  await expect(playground.dialog).toContainText('kubectl');
  await playground.submit();
  expect(changesIn(await playground.share())).toEqual([
    podPatch({ containers: [{ name: 'app', resources: { requests: { memory: '1Gi' } } }] }),
  ]);
});

test('an HPA is added, given a second metric and behavior, and removed', async ({ playground }) => {
  await playground.press('web', '+ HPA');
  await playground.submit({ Target: '25' }, 'Add');
  await playground.goTo('3m');
  await playground.expectReady('web', '8 of 8');
  await playground.press('web', /^Metrics/);
  await playground.button('Add to Metrics').click();
  await playground.fill({ 'Metric type': 'Pods', Target: '10' });
  await playground.dialog.getByText('Behavior:').click();
  await playground.submit({ 'Stabilization window': '60' });
  await playground.goTo('8m');
  await playground.expectReady('web', '10 of 10');
  await playground.press('web', /^Metrics/);
  await playground.submit({}, 'Remove');
  await expect(playground.button('+ HPA')).toBeVisible();
});

test('each of the five metric types is valid as it is offered', async ({ playground }) => {
  const types = ['Resource', 'ContainerResource', 'Pods', 'Object', 'External'];
  await playground.press('web', '+ HPA');
  for (const type of types.slice(1)) {
    await playground.button('Add to Metrics').click();
    await playground.fill({ 'Metric type': type });
  }
  await playground.submit({}, 'Add');
  const metrics = types.map((type) => ({ type }));
  expect(changesIn(await playground.share())).toMatchObject([{ apply: { spec: { metrics } } }]);
});

test('a VPA that conflicts with an HPA is flagged until it controls only memory', async ({ playground }) => {
  await playground.press('web', '+ HPA');
  await playground.submit({}, 'Add');
  await playground.press('web', '+ VPA');
  await expect(playground.dialog).toContainText('open-source');
  await playground.submit({}, 'Add');
  await expect(playground.card('web')).toContainText('both act on CPU');
  await playground.press('web', /^Bounds/);
  await playground.button('Add to Container policies').click();
  await playground.submit({ 'Update mode': 'Initial', 'Controlled resources': 'memory', 'Max memory': '1Gi' });
  await expect(playground.knob('VPA mode')).toHaveValue('Initial');
  await expect(playground.card('web')).not.toContainText('both act on');
});

test('an MPA scales on CPU', async ({ playground }) => {
  await playground.press('web', '+ MPA');
  await playground.button('Add to Memory bounds').click();
  await playground.submit({ 'CPU target': '25', 'Min memory': '300Mi' }, 'Add');
  await playground.goTo('3m');
  await playground.expectReady('web', /of 8$/);
});

test('removing a container keeps the replica count that was set since', async ({ playground }) => {
  await playground.press('web', /^Containers/);
  await playground.button('Add to Containers').click();
  await playground.submit({ 'CPU request': '50m' });
  await playground.set('web', { Replicas: '6' });
  await playground.press('web', /^Containers/);
  await playground.button('Remove entry 2 from Containers').click();
  await playground.submit();
  await playground.goTo('5m');
  await playground.expectReady('web', '6 of 6');
  await expect(playground.fact('Requested per pod')).toHaveText(/^500m/);
  await playground.more('web', 'Re-apply');
  await playground.expectReady('web', /of 4$/);
});

test('every kind of workload and policy is valid as it is offered', async ({ playground, page }) => {
  const workloads = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob', 'Pod'];
  const policies = ['PodDisruptionBudget', 'LimitRange', 'ResourceQuota', 'PriorityClass'];
  for (const kind of [...workloads, ...policies]) {
    if (kind === 'Deployment') await playground.more('Cluster', 'Add an app');
    else if (workloads.includes(kind)) await playground.more('Cluster', 'Add another kind', `${kind}…`);
    else {
      await playground.press('Cluster', 'Add a policy');
      await page.getByRole('menuitem', { name: new RegExp(`^${kind} `) }).click();
    }
    await playground.submit({}, 'Add');
  }
  await expect(playground.controls.locator('ul:has(button)').first().getByRole('listitem')).toHaveCount(7);
  const applied = changesIn(await playground.share()).flatMap((change) => ('apply' in change ? change.apply.kind : []));
  expect(applied).toEqual([...workloads, ...policies]);
});

test('anti-affinity keeps each pod on a node of its own', async ({ playground, page }) => {
  await playground.press('web', 'Spread');
  await playground.button('Add to Required anti-affinity').click();
  await playground.submit();
  await playground.goTo('12m');
  await expect(playground.nodes().filter({ has: page.locator('[data-pod^=web]') })).toHaveCount(4);
});

test('affinity alone gets no pool from auto-provisioning, and the toleration brings one', async ({
  playground,
  page,
}) => {
  await playground.press('Cluster', /^Limits/);
  await playground.submit({ 'Auto-provisioning': true, 'CPU limit': '200', 'Memory limit': '1Ti' });
  await playground.more('Cluster', 'Add an app');
  await playground.fill({ Name: 'maps', Replicas: '1' });
  await page.getByRole('tab', { name: 'Node affinity' }).click();
  await playground.button('Add to Node selector').click();
  await playground.submit({ Key: 'team', Value: 'maps' }, 'Add');
  await playground.goTo('5m');
  await expect(playground.fact('Pending')).toHaveText('1');
  await playground.press('maps', /^Tolerations/);
  await playground.button('Add to Tolerations').click();
  await playground.submit({ 'Taint key': 'team', 'Taint value': 'maps' });
  await playground.goTo('12m');
  await playground.expectReady('maps', '1 of 1');
  await expect(playground.fact('Pools')).toHaveText(/^nap-/);
});

test('priority, eviction settings and a budget reach the manifests', async ({ playground }) => {
  await playground.press('web', 'Priority and eviction');
  await playground.submit({ Priority: '-5', 'Safe to evict': 'false', 'Grace period': '0', 'Local storage': true });
  await playground.press('web', 'Disruption budget');
  await playground.submit({ 'Min available': '75%', 'Max unavailable': '' }, 'Add');
  const template = {
    metadata: { annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' } },
    spec: { priority: -5, terminationGracePeriodSeconds: 0, volumes: [{ name: 'scratch', emptyDir: {} }] },
  };
  expect(changesIn(await playground.share())).toMatchObject([
    { patch: { patch: { spec: { template } } } },
    { apply: { spec: { minAvailable: '75%', selector: { matchLabels: { app: 'web' } } } } },
  ]);
});
