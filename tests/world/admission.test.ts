import { expect, test } from 'vitest';
import { deployment, manifest } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes: 3 }] };

test('on the host’s network, a container port allows one pod a node', () => {
  const pendingWith = (hostNetwork) => {
    const pod = { hostNetwork, containers: [{ name: 'app', image: 'proxy', ports: [{ containerPort: 443 }] }] };
    return new Run(buildScenario({ cluster }, deployment('web', { replicas: 5, pod }))).value('pendingPods/web');
  };
  expect([pendingWith(true), pendingWith(false)]).toEqual([2, 0]);
});

test('a quota for the default PriorityClass counts the pods that name no class, and only those in its scope', () => {
  const priorityClass = (name, globalDefault) => ({ ...manifest('PriorityClass', name), value: 10, globalDefault });
  const scopeSelector = { matchExpressions: [{ scopeName: 'PriorityClass', operator: 'In', values: ['usual'] }] };
  const run = new Run(
    buildScenario(
      { cluster },
      priorityClass('usual', true),
      priorityClass('high', false),
      manifest('ResourceQuota', 'usual', { hard: { pods: '2' }, scopeSelector }),
      deployment('vip', { replicas: 4, pod: { priorityClassName: 'high' } }),
      deployment('web', { replicas: 4 }),
    ),
  );
  expect([run.pods('vip').length, run.pods('web').length]).toEqual([4, 2]);
});

test('Why names the ratio of a LimitRange that a pod breaks', () => {
  const range = manifest('LimitRange', 'team', {
    limits: [{ type: 'Container', maxLimitRequestRatio: { cpu: '2500m' } }],
  });
  const run = new Run(buildScenario({ cluster }, range, deployment('web', { cpu: '100m', limits: { cpu: '1' } })));
  expect(run.why('workload', 'web')).toContain('a limit of at most 2.5 times that');
});
