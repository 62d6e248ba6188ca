import { expect, test } from 'vitest';
import { gcloudPool } from '../../src/kubectl/gcloud';
import { checkPool } from '../../src/scenario/validate';
import { applyRemedy, newPools, nodesByZone, pendingPod, start, whyPending, ZONES } from './support';

/** Each pod needs a node of its own. */
function render(replicas, nodeSelector?) {
  const labels = { app: 'render' };
  const containers = [{ name: 'app', image: 'render', resources: { requests: { cpu: '2500m' } } }];
  const spec = {
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { nodeSelector, containers } },
  };
  return { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'render' }, spec };
}

const cluster = (autoscaling, nodes?, more = {}) => ({
  zones: ZONES,
  nodePools: [{ name: 'work', nodes, autoscaling }],
  ...more,
});

test('one zone may take what the others leave of the total maximum', () => {
  const run = start(cluster({ totalMaxNodes: 9 }, 1), [render(8, { 'topology.kubernetes.io/zone': ZONES[0] })]).to(
    '5m',
  );
  expect(nodesByZone(run)).toEqual([7, 1, 1]);
  expect(whyPending(run, 'render')).toContain('maximum of 9 nodes');
  expect(run.why('pool', 'work')).toMatch(/between 0 and 9 nodes over all its zones[^]*at its maximum/);
  applyRemedy(run, pendingPod(run, 'render'), /Raise the maximum of work to 10/).to('10m');
  expect(run.value('readyPods/render')).toBe(8);
});

test('a scale-up is cut to the total maximum, then shared among the zones', () => {
  const run = start(cluster({ totalMinNodes: 1, totalMaxNodes: 5 }), [render(20)]).to('5m');
  expect(nodesByZone(run).toSorted((a, b) => a - b)).toEqual([1, 2, 2]);
});

test('idle nodes of all zones go together, down to the total minimum', () => {
  const run = start(cluster({ totalMinNodes: 2, totalMaxNodes: 9 }, 2), [render(0)]).to('5m');
  const forecasts = [...run.world.nodes.keys()].map((name) => run.why('node', name));
  expect(forecasts.filter((text) => text.includes('at least 2 nodes in total'))).toHaveLength(2);
  expect(run.to('40m').world.nodes.size).toBe(2);
});

test('an enforced total minimum is reached once, not once for each zone', () => {
  const run = start(
    cluster({ totalMinNodes: 4, totalMaxNodes: 9 }, { [ZONES[0]]: 1 }, { parameters: { caEnforceMinSize: true } }),
  ).to('5m');
  expect(nodesByZone(run).toSorted((a, b) => a - b)).toEqual([1, 1, 2]);
});

test.each([
  ['BALANCED', [2, 2, 2]],
  ['ANY', [1, 1, 4]],
])('%s adds six nodes in one step, past the maximum of a zone', (locationPolicy, sizes) => {
  const run = start(cluster({ maxNodes: 4, locationPolicy }, 0), [render(6)]).to('1m');
  expect(nodesByZone(run).toSorted((a, b) => a - b)).toEqual(sizes);
  expect(run.feed().match(/TriggeredScaleUp/g)).toHaveLength(1);
});

test('a maximum of the other kind replaces a pool’s limits', () => {
  const run = start(cluster({ minNodes: 1, maxNodes: 2, locationPolicy: 'ANY' }));
  run.act({ pool: { name: 'work', autoscaling: { totalMaxNodes: 7 } } });
  expect(run.world.pools.get('work')?.spec.autoscaling).toEqual({ totalMaxNodes: 7, locationPolicy: 'ANY' });
});

test.each([
  [{ maxNodes: 2, totalMaxNodes: 4 }, 'only-one'],
  [{ totalMinNodes: 2 }, 'required'],
  [{ totalMinNodes: 5, totalMaxNodes: 4 }, 'min-above-max'],
])('%j is refused', (autoscaling, code) => {
  expect(checkPool({ name: 'work', autoscaling })).toMatchObject({ problems: [{ code }] });
});

test('gcloud gets the total limits and the policy, and no label that GKE sets itself', () => {
  const autoscaling = { totalMinNodes: 1, totalMaxNodes: 9, locationPolicy: 'ANY' } as const;
  const labels = { team: 'shop', 'cloud.google.com/gke-netd-ready': 'true' };
  expect(
    gcloudPool(
      { name: 'work', machineType: 'c4-standard-8', spot: true, preemptible: true, autoscaling, labels },
      undefined,
    ),
  ).toMatch(
    / --preemptible --enable-autoscaling --total-min-nodes=1 --total-max-nodes=9 --location-policy=ANY --node-labels=team=shop$/,
  );
});

test('auto-provisioning uses its own zones, and C4A for a pod that selects Arm', () => {
  const settings = { autoProvisioning: true, autoProvisioningZones: [ZONES[2]] };
  const run = start(cluster(undefined, 1, settings), [render(1, { 'kubernetes.io/arch': 'arm64' })]).to('5m');
  expect(newPools(run)).toMatchObject([{ zones: [ZONES[2]], machineType: expect.stringMatching(/^c4a-/) }]);
  expect(run.value('readyPods/render')).toBe(1);
});

test.each([
  [{ totalMaxNodes: 7 }, [3, 2, 2], 7],
  [{ maxNodes: 7 }, [4, 3, 3], 10],
])('zones of 3, 1 and 0 full nodes that get six more pods under %j end at %j', (limits, sizes, ready) => {
  const nodes = { [ZONES[0]]: 3, [ZONES[1]]: 1 };
  const run = start(cluster({ ...limits, locationPolicy: 'BALANCED' }, nodes), [render(4)]);
  run.act({ scale: { app: 'render', replicas: 10 } }).to('5m');
  expect([nodesByZone(run).toSorted((a, b) => b - a), run.value('readyPods/render')]).toEqual([sizes, ready]);
});

test.each([
  ['ANY', 0],
  ['BALANCED', 2],
])('while two zones are out of stock, %s fails %i times', (locationPolicy, failures) => {
  const timeline = ZONES.slice(0, 2).map((zone) => ({ at: 0, stockout: { zone } }));
  const run = start(cluster({ maxNodes: 4, locationPolicy }, 0), [render(3)], { timeline }).to('5m');
  expect(run.feed().match(/out\.of\.resources/g) ?? []).toHaveLength(failures);
  expect(nodesByZone(run)).toEqual([0, 0, 3]);
});

test.each([
  [
    { totalMaxNodes: 9 },
    { minNodes: 1, maxNodes: 3 },
    '--min-nodes=1 --max-nodes=3 --total-min-nodes=0 --total-max-nodes=0',
  ],
  [{ maxNodes: 3 }, { totalMaxNodes: 9 }, '--total-max-nodes=9 --min-nodes=0 --max-nodes=0'],
  [{ maxNodes: 3 }, { maxNodes: 4 }, '--max-nodes=4'],
])('gcloud is told to drop the limits of the other kind: %j to %j', (before, autoscaling, flags) => {
  const command = gcloudPool({ name: 'work', autoscaling }, { name: 'work', autoscaling: before });
  expect(command.split('--enable-autoscaling ')[1]).toBe(flags);
});
