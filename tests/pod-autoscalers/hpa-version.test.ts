import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listHpaObjects } from '../../src/engine/hpa/status';
import { readScenario } from '../../src/scenario/read';
import { checkClusterSettings } from '../../src/scenario/validate';
import { deployment } from '../support/manifests';
import { Run } from '../support/run';
import { averageValue, hpa, importObjects, replicaSteps, resourceMetric, utilization, webScenario } from './support';

const scenarioOn = (cluster: object) => ({
  apiVersion: 'scalescope/v1',
  kind: 'Scenario',
  metadata: { name: 'test' },
  spec: { cluster },
});

describe("an HPA's own tolerance", () => {
  const web = deployment('web', { replicas: 20, cpu: '500m' });
  const tolerant = (behavior: object) => hpa([resourceMetric('cpu', utilization(50))], { behavior });
  const start = (load: number, behavior: object, cluster = {}) =>
    new Run(webScenario({ web: { load }, cluster }, web, tolerant(behavior)));
  const up = { scaleUp: { tolerance: 0.02 } };

  test.each([
    { cluster: {}, replicas: 22 },
    { cluster: { kubernetesVersion: '1.35' }, replicas: 22 },
    { cluster: { kubernetesVersion: '1.34' }, replicas: 20 },
    { cluster: { rules: 'gke-2021' }, replicas: 20 },
  ])('53% against 50% gives $replicas on $cluster', ({ cluster, replicas }) => {
    expect(start(535, up, cluster).to('10m').value('replicas/web')).toBe(replicas);
  });

  test('holds on its own side only', () => {
    expect(start(470, up).to('10m').why('workload', 'web')).toContain('between 45% and 51%');
    expect(replicaSteps(start(470, { scaleDown: { tolerance: '10m' } }).to('10m'))).toEqual([20, 19]);
    expect(replicaSteps(start(600, { scaleUp: { tolerance: '0.25' } }).to('10m'))).toEqual([20]);
  });

  test('is dropped by 1.34, as Why and the import say, and counts after an upgrade', () => {
    const run = start(535, up, { kubernetesVersion: 1.34 }).to('2m');
    expect(run.why('workload', 'web')).toContain('Kubernetes 1.34 drops that field');
    expect(listHpaObjects(run.world)[0].spec.behavior).toEqual({ scaleUp: {} });
    expect(replicaSteps(run.act({ cluster: { kubernetesVersion: '1.35' } }).to('5m'))).toEqual([20, 22]);
    const { notes } = importObjects(scenarioOn({ kubernetesVersion: '1.34' }), web, tolerant(up));
    expect(notes.map(({ code }) => code)).toContain('tolerance-dropped');
  });
});

describe('minReplicas: 0', () => {
  const external = { type: 'External', external: { metric: { name: 'requests' }, target: averageValue('10') } };
  const toZero = hpa([external], { minReplicas: 0 });
  const web = (replicas: number) => deployment('web', { replicas });
  const scaledToZero = (run: Run) => listHpaObjects(run.world)[0].status.conditions.at(-1).reason;
  const load = (to: number) => ({ load: { app: 'web', to } });

  test('scales to zero and back', () => {
    const run = new Run(webScenario({ web: { load: 0 } }, web(2), toZero)).to('10m');
    expect(scaledToZero(run)).toBe('ScaledToZero');
    expect(run.why('workload', 'web')).toContain('The HPA keeps web at 0 replicas');
    expect(replicaSteps(run.act(load(30)).to('15m'))).toEqual([2, 0, 3]);
    expect(scaledToZero(run)).toBe('NotScaledToZero');
  });

  test('goes to a minimum that was raised while it slept', () => {
    const run = new Run(webScenario({ web: { load: 0 } }, web(2), toZero)).to('10m');
    expect(replicaSteps(run.act({ apply: hpa([external], { minReplicas: 6 }) }).to('12m'))).toEqual([2, 0, 6]);
  });

  test('does not wake what was set to 0 by hand', () => {
    const run = new Run(webScenario({ web: { load: 20 } }, web(2), toZero)).to('1m');
    expect(replicaSteps(run.act({ scale: { app: 'web', replicas: 0 } }).to('5m'))).toEqual([2, 0]);
    expect(run.why('workload', 'web')).toContain('only a workload that it scaled to zero itself');
  });

  test('wakes an exported workload that its HPA had put to sleep', () => {
    const status = { conditions: [{ type: 'ScaledToZero', status: 'True' }] };
    const run = new Run(importObjects(web(0), { ...toZero, status }).scenario).to('1m');
    expect(replicaSteps(run.act(load(30)).to('5m'))).toEqual([0, 3]);
  });

  test.each([
    ['zeroNeedsVersion', { kubernetesVersion: '1.36' }, toZero],
    ['zeroNeedsMetric', {}, hpa(undefined, { minReplicas: 0 })],
  ])('is refused: %s', (rule, cluster, scaler) => {
    const { notes } = importObjects(scenarioOn(cluster), web(2), scaler);
    expect(notes.filter(({ severity }) => severity === 'refused')).toMatchObject([
      { values: { problem: { values: { rule }, path: ['spec', 'minReplicas'] } } },
    ]);
  });
});

test.each([
  [1.3, '1.30'],
  [1.34, '1.34'],
  ['v1.34.1-gke.100', '1.34.1'],
  ['latest', undefined],
  [34, undefined],
])('the version %s is read as %s', (kubernetesVersion, read) => {
  expect(checkClusterSettings({ kubernetesVersion }).value?.kubernetesVersion).toBe(read);
});

test('the version comes from gcloud, or else from the newest node', () => {
  const node = (name: string, kubeletVersion: string) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { 'node.kubernetes.io/instance-type': 'e2-standard-4' } },
    status: { nodeInfo: { kubeletVersion } },
  });
  const nodes = importObjects(node('a', 'v1.32.4-gke.1'), node('b', 'v1.33.2-gke.7'));
  expect(nodes.scenario.cluster.kubernetesVersion).toBe('1.33.2');
  const text = readFileSync(new URL('../../fixtures/cluster/describe.yaml', import.meta.url), 'utf8');
  expect(readScenario([{ name: 'describe.yaml', text }]).scenario.cluster.kubernetesVersion).toBe('1.34.1');
});
