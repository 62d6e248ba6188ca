import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { deployment } from '../support/manifests';
import { Run } from '../support/run';

const nodes = (machineType) =>
  [1, 2, 3].map((number) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: {
      name: `gke-${number}`,
      labels: { 'cloud.google.com/gke-nodepool': 'main', 'node.kubernetes.io/instance-type': machineType },
    },
  }));

const app = (name, replicas, cpu, namespace?) =>
  deployment(name, {
    replicas,
    namespace,
    pod: { containers: [{ name: 'app', image: name, resources: { requests: { cpu } } }] },
  });

const topOf = (apps) =>
  apps.flatMap(({ metadata, spec }) =>
    Array.from({ length: spec.replicas }, (_, index) => `${metadata.name}-7d4b9c8f6d-xk${100 + index} 20m 50Mi`),
  );

function open(machineType, apps, isMeasured = true) {
  const texts = [...nodes(machineType), ...apps].map((each) => JSON.stringify(each));
  if (isMeasured) texts.push(['NAME CPU(cores) MEMORY(bytes)', ...topOf(apps)].join('\n'));
  return readScenario(texts.map((text, index) => ({ name: `output-${index}`, text }))).scenario;
}

test.each([
  ['a large pod listed after small ones', 'e2-standard-4', [app('small', 10, '500m'), app('large', 1, '3')], undefined],
  ['no room for GKE’s usual Deployments', 'e2-medium', [app('web', 6, '300m')], 'perNode'],
  ['no room for GKE’s usual DaemonSets', 'e2-medium', [app('web', 3, '800m')], 'none'],
])('a measured cluster with %s runs all its pods', (_, machineType, apps, systemPods) => {
  const scenario = open(machineType, apps);
  expect(scenario.cluster.systemPods).toBe(systemPods);
  const { world } = new Run(scenario).to('5m');
  expect([...world.pods.values()].filter(({ ready, createdAt }) => !ready || createdAt > 0)).toHaveLength(0);
});

test('GKE’s pods stay if nothing shows that the others run', () => {
  expect(open('e2-medium', [app('web', 3, '800m')], false).cluster.systemPods).toBeUndefined();
});

test('GKE’s exported Deployments are not assumed a second time', () => {
  const system = [app('kube-dns', 2, '260m', 'kube-system'), app('metrics-server-v1.33.0', 1, '43m', 'kube-system')];
  expect(new Run(open('e2-standard-4', system)).world.workloads.has('kube-system/metrics-server')).toBe(false);
});

test('pods that are measured at their CPU limit lose no requests, and get no sidecar', () => {
  const web = app('web', 1, '250m');
  web.spec.template.spec.containers[0].resources.limits = { cpu: '250m' };
  const { scenario, notes } = readScenario([
    { name: 'web.json', text: JSON.stringify(web) },
    { name: 'top.txt', text: 'web-7d4b9c8f6d-x2kqp 251m 50Mi' },
  ]);
  expect(notes.map(({ code }) => code)).not.toContain('sidecar-injected');
  expect(new Run(scenario).to('30m').world.requests.failed).toBe(0);
});
