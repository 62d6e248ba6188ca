import { describe, expect, test } from 'vitest';
import { ANNOTATION } from '../../src/kube/well-known';
import { deployment, manifest, podTemplate } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const pool = (nodes, minNodes) => ({
  name: 'main',
  machineType: 'e2-standard-4',
  nodes,
  autoscaling: { minNodes, maxNodes: 8 },
});

describe('safe-to-evict: on-completion', () => {
  const annotations = { [ANNOTATION.safeToEvict]: 'on-completion' };
  const job = manifest('Job', 'work', {
    template: podTemplate('work', { annotations, pod: { restartPolicy: 'Never' } }),
  });
  // The first node is too full to go, and to take the pod.
  const start = (workload, runtime, rules = 'gke-2026', filler = '3900m') =>
    new Run(
      buildScenario(
        {
          cluster: { rules, nodePools: [pool(2, 0)], systemPods: 'none' },
          apps: { full: { startOn: ['main-1'] }, work: { runtime, startOn: ['main-2'] } },
        },
        deployment('full', { cpu: filler }),
        workload,
      ),
    );

  test('the node is unneeded meanwhile, and goes as soon as the pod has finished', () => {
    const run = start(job, '25m');
    expect(run.to('5m').why('node', 'main-2')).toContain('the node stays until it has finished');
    expect(run.to('24m').why('node', 'main-2')).toContain('[BlockedByOnCompletionPod]');
    expect(run.why('pod', run.pods('work')[0].name)).toContain('[BlockedByOnCompletionPod]');
    expect([run.value('nodes'), run.to('26m').value('nodes'), run.value('evictions/work')]).toEqual([2, 1, 0]);
  });

  test('a pod that finishes early does not restart the timer', () => {
    const run = start(job, '6m');
    expect([run.to('10m').value('nodes'), run.to('11m').value('nodes')]).toEqual([2, 1]);
  });

  test.each([
    ['gke-2026', 2, 0],
    ['gke-2021', 1, 1],
  ])('under %s, a pod that could move leaves %i nodes', (rules, nodes, evictions) => {
    const run = start(deployment('work', { annotations }), undefined, rules, '3').to('30m');
    expect([run.value('nodes'), run.value('evictions/work')]).toEqual([nodes, evictions]);
  });
});

describe('at 0:00', () => {
  const nodesAt30m = (cluster, ...manifests) =>
    new Run(buildScenario({ cluster: { nodePools: [pool(6, 1)], ...cluster } }, deployment('site'), ...manifests))
      .to('30m')
      .value('nodes');
  const system = (name) => deployment(name, { namespace: 'kube-system', replicas: 6 });

  test('GKE’s pods are past their first hour', () => {
    expect(nodesAt30m({})).toBeLessThanOrEqual(2);
    expect(nodesAt30m({ rules: 'gke-2021' })).toBeGreaterThan(2);
  });

  test('so are those that were imported, but not a scenario’s own', () => {
    const labels = { 'addonmanager.kubernetes.io/mode': 'Reconcile' };
    const addon = { ...system('addon'), metadata: { name: 'addon', namespace: 'kube-system', labels } };
    expect(nodesAt30m({ systemPods: 'none' }, addon)).toBeLessThanOrEqual(2);
    expect(nodesAt30m({ systemPods: 'none' }, system('kube-dns'))).toBeLessThanOrEqual(2);
    expect(nodesAt30m({ systemPods: 'none' }, system('mine'))).toBe(6);
  });
});

test.each([
  ['gke-2026', '1960m', 1],
  ['gke-2026', '1961m', 2],
  ['gke-2021', '1960m', 2],
])('under %s, two nodes of 3920m with %s each become %i', (rules, cpu, nodes) => {
  const run = new Run(
    buildScenario(
      {
        cluster: { rules, nodePools: [pool(2, 1)], systemPods: 'none' },
        apps: { web: { startOn: ['main-1', 'main-2'] } },
      },
      deployment('web', { replicas: 2, cpu }),
    ),
  ).to('5m');
  expect(run.feed().includes('a node at the threshold counts')).toBe(nodes === 1);
  expect(run.to('15m').value('nodes')).toBe(nodes);
});
