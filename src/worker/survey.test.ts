import { expect, test } from 'vitest';
import { deployment, statefulSet } from '../../tests/support/manifests';
import { buildScenario, Run } from '../../tests/support/run';
import { viewCluster, viewConfig } from '../engine/views/cluster-view';
import { surveyNodes } from './survey';

const ZONES = ['us-central1-a', 'us-central1-b'];
const POOL = 'cloud.google.com/gke-nodepool';
const nodePools = ['main', 'data'].map((name) => ({ name, machineType: 'e2-standard-4', nodes: 2 }));
const start = (...manifests) => new Run(buildScenario({ cluster: { zones: ZONES, nodePools } }, ...manifests));
const term = (key, operator, ...values) => ({ matchExpressions: [{ key, operator, values }] });

test('a node keeps its place in its zone, and a new one takes the first free place', () => {
  const run = start()
    .act({ delete: { kind: 'Node', name: 'main-3' } })
    .to('10m');
  const { zones, names } = surveyNodes(run.world, null).get('main');
  expect(zones).toEqual(ZONES.map((zone, index) => ({ zone, start: 2 * index, slots: 2 })));
  expect(names.split(' ')).toEqual(['main-1', 'main-2', 'main-5', 'main-4']);
});

test('each pool names the resource that its apps will run out of first', () => {
  const { world } = start(
    deployment('web', { cpu: '1', memory: '1Gi', pod: { nodeSelector: { [POOL]: 'main' } } }),
    deployment('cache', { cpu: '100m', memory: '4Gi', pod: { nodeSelector: { [POOL]: 'data' } } }),
  );
  expect([...surveyNodes(world, null).values()].map(({ scarcer }) => scarcer)).toEqual(['cpuMilli', 'memoryBytes']);
});

test('an app is pinned to a pool that it asks for, and not to one that it merely allows', () => {
  const required = (...nodeSelectorTerms) => ({
    pod: { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } } },
  });
  const preferred = [{ weight: 1, preference: term(POOL, 'In', 'main') }];
  const { world } = start(
    deployment('selects', { pod: { nodeSelector: { [POOL]: 'data' } } }),
    deployment('requires', required(term(POOL, 'In', 'data'))),
    deployment('prefers', {
      pod: { affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: preferred } } },
    }),
    deployment('avoids', required(term(POOL, 'NotIn', 'data'))),
    deployment('linux', { pod: { nodeSelector: { 'kubernetes.io/os': 'linux' } } }),
  );
  expect(viewConfig(world).affinities).toEqual({ main: ['prefers'], data: ['selects', 'requires'] });
});

test('a zonal disk stays in its zone after its pod has gone', () => {
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const run = start(
    statefulSet('db', { spec: { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] } }),
  );
  const { zone } = run.world.pods.get('db-0').node;
  run.act({ scale: { app: 'db', replicas: 0 } }).to('2m');
  expect(viewCluster(run.world).disks).toEqual([{ zone, app: 'db', count: 1, claim: 'data-db-0' }]);
});
