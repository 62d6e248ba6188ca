import { expect, test } from 'vitest';
import { listHpaObjects } from '../../src/engine/hpa/status';
import { indexByLabel } from '../../src/kube/label-index';
import { cpuHpa, deployment, podTemplate } from '../support/manifests';
import { buildScenario, Run } from '../support/run';
import { importObjects, replicaSteps, resourceMetric, utilization } from './support';

const labelled = (name: string, labels: object, options: object = {}, selector: object = { matchLabels: labels }) => {
  const template = { ...podTemplate(name, { cpu: '500m' }), metadata: { labels } };
  return deployment(name, { replicas: 2, ...options, spec: { selector, template } });
};
const front = labelled('front', { app: 'store' });
const indexer = labelled('indexer', { app: 'store', role: 'indexer' });
const start = (...manifests: object[]) =>
  new Run(
    buildScenario(
      {
        cluster: { nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 2 }] },
        apps: { front: { load: 10, cpuPerRequest: '10ms', startup: '5s' }, indexer: { idleCpu: '1000m' } },
      },
      cpuHpa('front', 2, 20, 50),
      ...manifests,
    ),
  );
const activeReasons = (run: Run) => listHpaObjects(run.world).map(({ status }) => status.conditions[1].reason);

test('the HPA averages every pod that the selector matches, and Why says so', () => {
  const run = start(front, indexer).to('15m');
  expect(run.value('replicas/front')).toBe(9);
  expect(run.why('workload', 'front')).toContain('The selector app=store also matches 2 pods of indexer');
  run.act({ delete: { kind: 'Deployment', name: 'indexer' } }).to('25m');
  expect(run.value('replicas/front')).toBe(2);
  expect(run.why('workload', 'front')).not.toContain('selector');
});

test('a workload that comes later is counted too', () => {
  const run = start(front).to('5m');
  expect(run.act({ apply: indexer }).to('20m').value('replicas/front')).toBe(9);
});

test('an expression can keep other pods out', () => {
  const selector = { matchLabels: { app: 'store' }, matchExpressions: [{ key: 'role', operator: 'DoesNotExist' }] };
  const run = start(labelled('front', { app: 'store' }, {}, selector), indexer).to('5m');
  expect(replicaSteps(run, 'front')).toEqual([2]);
});

test('two HPAs that share a pod both stop, for as long as that pod exists', () => {
  const run = start(front, indexer, cpuHpa('indexer', 1, 5, 50)).to('2m');
  expect(activeReasons(run)).toEqual(['AmbiguousSelector', 'AmbiguousSelector']);
  run.act({ scale: { app: 'indexer', replicas: 0 } }).to('5m');
  expect(activeReasons(run)).toEqual(['ValidMetricFound', 'ScalingDisabled']);
});

test.each([
  [2, 2],
  [2, 6],
  [6, 1],
  [6, 5],
])('an import of %i pods and %i canaries warns, and sits still', (replicas, canaries) => {
  const hpa = cpuHpa('front', 2, 20, 50);
  hpa.spec.metrics.push(resourceMetric('memory', utilization(70)));
  const { scenario, notes } = importObjects(
    labelled('front', { app: 'store' }, { replicas }),
    labelled('canary', { app: 'store', track: 'canary' }, { replicas: canaries }),
    labelled('elsewhere', { app: 'store' }, { namespace: 'other' }),
    hpa,
  );
  expect(notes.filter(({ code }) => code === 'selector-overlap').map(({ values }) => values)).toEqual([
    { app: 'front', selector: 'app=store', other: 'canary', more: 0 },
  ]);
  expect(replicaSteps(new Run(scenario).to('15m'), 'front')).toEqual([replicas]);
});

test('a look-up reads only the items that have the rarest label', () => {
  let reads = 0;
  const items = Array.from({ length: 500 }, (_, index) => ({
    namespace: 'default',
    get labels() {
      reads++;
      return { team: 'shop', app: `app-${index}` };
    },
  }));
  const select = indexByLabel(items);
  reads = 0;
  const matchExpressions = [{ key: 'app', operator: 'In' as const, values: ['app-9', 'app-7'] }];
  const found = select('default', { matchLabels: { team: 'shop' }, matchExpressions });
  expect(reads).toBe(2);
  expect(found.map((item) => items.indexOf(item))).toEqual([7, 9]);
});
