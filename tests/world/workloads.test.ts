import { describe, expect, test } from 'vitest';
import { budget, cpuHpa, daemonSet, deployment, manifest, podTemplate, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const cluster = (nodes = 3, more = {}) => ({
  systemPods: 'none',
  parameters: { imagePullSeconds: 0 },
  nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes }],
  ...more,
});
const start = (apps, ...manifests) => new Run(buildScenario({ cluster: cluster(), apps }, ...manifests));
const live = (run, app) => run.pods(app).filter((pod) => pod.deletedAt === null);

/** The extremes of a rollout, looked at every second. */
function watch(run, app, seconds) {
  const seen = { mostPods: 0, fewestReady: Infinity };
  for (const end = run.world.time + seconds; run.world.time < end; run.to(run.world.time + 1)) {
    seen.mostPods = Math.max(seen.mostPods, live(run, app).length);
    seen.fewestReady = Math.min(seen.fewestReady, run.value(`readyPods/${app}`));
  }
  return seen;
}

describe('at 0:00', () => {
  test('pods that fit are Ready and the others Pending', () => {
    const run = start({}, deployment('big', { replicas: 5, cpu: '3' }));
    expect([run.value('readyPods/big'), run.value('pendingPods'), run.value('nodes')]).toEqual([3, 2, 3]);
  });

  test('startOn places each pod, and starts over when it runs out', () => {
    const run = start({ web: { startOn: ['main-3', 'main-1'] } }, deployment('web', { replicas: 3 }));
    expect(run.pods('web').map((pod) => pod.node.name)).toEqual(['main-3', 'main-1', 'main-3']);
  });

  test('cluster-wide system pods start on the first pool, even a tainted one', () => {
    const taints = [{ key: 'reserved', effect: 'NoSchedule' }];
    const nodePools = [
      { name: 'first', nodes: 1, taints },
      { name: 'second', nodes: 1 },
    ];
    const run = new Run(buildScenario({ cluster: { nodePools } }, deployment('web')));
    expect(run.pods('kube-system/kube-dns').map((pod) => pod.node.name)).toEqual(['first-1', 'first-1']);
    expect(run.world.nodes.get('second-1').requested.cpuMilli).toBe(239 + 100);
  });
});

describe('a Deployment', () => {
  test.each([
    { name: 'surges and dips by a quarter by default', strategy: undefined, mostPods: 10, fewestReady: 6 },
    {
      name: 'keeps every pod Ready with maxUnavailable 0',
      strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
      mostPods: 9,
      fewestReady: 8,
    },
    {
      name: 'adds no pod with maxSurge 0',
      strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 2 } },
      mostPods: 8,
      fewestReady: 6,
    },
    {
      name: 'stops all before it starts any with Recreate',
      strategy: { type: 'Recreate' },
      mostPods: 8,
      fewestReady: 0,
    },
  ])('$name', ({ strategy, mostPods, fewestReady }) => {
    const run = start({ web: { startup: '10s' } }, deployment('web', { replicas: 8, spec: { strategy } }));
    const before = run.pods('web');
    run.act({ restart: { app: 'web' } });
    expect(watch(run, 'web', 120)).toEqual({ mostPods, fewestReady });
    expect(run.pods('web').filter((pod) => pod.ready && !before.includes(pod))).toHaveLength(8);
  });

  test('waits out minReadySeconds before each step', () => {
    const spec = { minReadySeconds: 30, strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } } };
    const run = start({ web: { startup: '10s' } }, deployment('web', { replicas: 2, spec }));
    run.act({ restart: { app: 'web' } }).to('5m');
    expect(run.world.history.decisions.find(({ reason }) => reason === 'NewReplicaSetAvailable').time).toBe(80);
  });

  test('keeps its old pods while the new ones fit nowhere', () => {
    const run = start({}, deployment('web', { replicas: 4 }));
    const patch = { spec: { template: { spec: { nodeSelector: { team: 'nobody' } } } } };
    run.act({ patch: { kind: 'Deployment', name: 'web', patch } }).to('10m');
    expect([run.value('readyPods/web'), run.value('pendingPods')]).toEqual([3, 2]);
  });

  test('gives up Pending pods, then the cheapest, then those on crowded nodes', () => {
    const run = start(
      { web: { startOn: ['main-1', 'main-2', 'main-2', 'main-3'] } },
      deployment('web', { replicas: 4, cpu: '1900m' }),
    );
    const [first, , , last] = run.pods('web');
    run.act({ scale: { app: 'web', replicas: 7 } }).to('1s');
    expect(run.value('pendingPods')).toBe(1);
    run.act({ scale: { app: 'web', replicas: 6 } });
    expect([run.value('pendingPods'), live(run, 'web').length]).toEqual([0, 6]);
    run.to('1m').act({ annotate: { pod: first.name, key: 'controller.kubernetes.io/pod-deletion-cost', value: '-5' } });
    run.act({ scale: { app: 'web', replicas: 5 } });
    expect(first.deletedAt).toBe(60);
    run.act({ scale: { app: 'web', replicas: 4 } }, { scale: { app: 'web', replicas: 3 } });
    expect(
      live(run, 'web')
        .map((pod) => pod.node.name)
        .toSorted(),
    ).toEqual(['main-1', 'main-2', 'main-3']);
    expect(last.deletedAt).toBeNull();
  });

  test('keeps its live count when applied without replicas', () => {
    const run = start({}, deployment('web'));
    run.act({ scale: { app: 'web', replicas: 5 } }, { apply: run.scenario.manifests[0] });
    expect(run.value('replicas/web')).toBe(5);
  });

  test('is not Ready before its probe’s initial delay', () => {
    const template = podTemplate('web');
    template.spec.containers[0].readinessProbe = { initialDelaySeconds: 40, tcpSocket: { port: 80 } };
    const run = start({ web: { startup: '10s' } }, deployment('web', { replicas: 0, spec: { template } }));
    run.act({ scale: { app: 'web', replicas: 1 } });
    expect([run.to(39).value('readyPods/web'), run.to(40).value('readyPods/web')]).toEqual([0, 1]);
  });
});

test('a StatefulSet starts from the lowest ordinal and stops from the highest, one at a time', () => {
  const run = start({ db: { startup: '20s' } }, statefulSet('db', { replicas: 1 }));
  const names = () => live(run, 'db').map(({ name }) => name);
  run.act({ scale: { app: 'db', replicas: 3 } });
  expect(run.to(19) && names()).toEqual(['db-0', 'db-1']);
  expect(run.to(20) && names()).toEqual(['db-0', 'db-1', 'db-2']);
  run.to(60).act({ scale: { app: 'db', replicas: 1 } });
  expect(names()).toEqual(['db-0', 'db-1']);
  expect(run.to(65) && names()).toEqual(['db-0']);
});

test('a DaemonSet follows the nodes that admit it', () => {
  const run = start({}, daemonSet('agent'));
  run.act(
    { pool: { name: 'main', nodes: 4 } },
    { pool: { name: 'kept', nodes: 1, taints: [{ key: 'k', effect: 'NoSchedule' }] } },
  );
  expect(
    run
      .to('5m')
      .pods('agent')
      .map((pod) => pod.node.name),
  ).toEqual(['main-1', 'main-2', 'main-3', 'main-4']);
  run.act({ taint: { pool: 'kept', key: 'k', remove: true } });
  expect(run.to('6m').value('readyPods/agent')).toBe(5);
});

describe('jobs', () => {
  const template = podTemplate('work', { pod: { restartPolicy: 'OnFailure' } });

  test('a Job runs its completions, so many at a time', () => {
    const run = start(
      { work: { runtime: '1m' } },
      manifest('Job', 'work', { parallelism: 2, completions: 5, template }),
    );
    expect(['30s', '90s', '150s', '200s'].map((time) => run.to(time).pods('work').length)).toEqual([2, 2, 1, 0]);
  });

  test.each(['job-name', 'batch.kubernetes.io/job-name'])('a Job’s pods keep apart by the label %s', (label) => {
    const term = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { [label]: 'work' } } };
    const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
    const apart = { ...template, spec: { ...template.spec, affinity } };
    const run = start({}, manifest('Job', 'work', { parallelism: 5, template: apart }));
    expect([run.pods('work').length, run.value('pendingPods')]).toEqual([5, 2]);
  });

  test.each([
    ['Allow', 2],
    ['Forbid', 1],
    ['Replace', 1],
  ])('a CronJob with policy %s has %i pods when runs overlap', (concurrencyPolicy, pods) => {
    const cron = manifest('CronJob', 'work', {
      schedule: '*/10 * * * *',
      concurrencyPolicy,
      jobTemplate: { spec: { template } },
    });
    const run = start({ work: { runtime: '15m' } }, cron);
    expect(run.to('9m').pods('work')).toHaveLength(0);
    expect(run.to('21m').pods('work')).toHaveLength(pods);
    expect(run.pods('work').at(-1).createdAt).toBe(concurrencyPolicy === 'Forbid' ? 600 : 1200);
  });
});

test('nothing replaces a bare pod, until it is applied again', () => {
  const run = start({}, manifest('Pod', 'solo', podTemplate('solo').spec));
  run.act({ killPod: { pod: 'solo' } }).to('1m');
  expect(run.pods('solo')).toHaveLength(0);
  expect(run.act({ apply: run.scenario.manifests[0] }).to('2m').value('readyPods/solo')).toBe(1);
});

describe('admission', () => {
  test('an HPA whose pods are refused says that it counts only those that serve', () => {
    const quota = manifest('ResourceQuota', 'team', { hard: { pods: 2 } });
    const apps = { web: { load: 30, cpuPerRequest: '10ms' } };
    const run = start(apps, quota, deployment('web', { replicas: 2 }), cpuHpa('web', 1, 20, 50)).to('5m');
    expect(run.why('workload', 'web')).toMatch(/stays at 6 replicas: .* counts only the 2 of them that are serving/);
  });

  test('a refusal names the pod, and ends when that pod is no longer wanted', () => {
    const run = start({}, manifest('ResourceQuota', 'team', { hard: { pods: 1 } }), statefulSet('db', { replicas: 2 }));
    expect(run.world.workloads.get('db').creationRefused.message).toBe(
      'create Pod db-1 in StatefulSet db failed error: pods "db-1" is forbidden: exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1',
    );
    expect(run.act({ scale: { app: 'db', replicas: 1 } }).why('workload', 'db')).not.toContain('FailedCreate');
  });

  test.each([
    [{ type: 'Container', default: { cpu: '50m' } }, 'sets no cpu limit, so a LimitRange gives it one'],
    [{ type: 'Container', min: { cpu: '200m' } }, 'cpu is below the minimum of LimitRange team'],
    [{ type: 'Pod', max: { cpu: '1' } }, 'web sets no limit for it'],
  ])('a LimitRange of %j stops pods from being made, and says why', (item, reason) => {
    const run = start({}, manifest('LimitRange', 'team', { limits: [item] }), deployment('web')).to('1m');
    expect(run.pods('web')).toEqual([]);
    expect(run.why('workload', 'web')).toContain(reason);
  });

  test('a quota stops pods from being made, so none is Pending', () => {
    const quota = manifest('ResourceQuota', 'team', { hard: { 'requests.cpu': '350m' } });
    const run = start({}, quota, deployment('web', { replicas: 5 })).to('1m');
    expect([run.pods('web').length, run.value('pendingPods')]).toEqual([3, 0]);
    expect(run.why('workload', 'web')).toMatch(/FailedCreate.*ResourceQuota team/);
    expect(
      run
        .act({ delete: { kind: 'ResourceQuota', name: 'team' } })
        .to('2m')
        .value('readyPods/web'),
    ).toBe(5);
  });

  test('a LimitRange fills in what a container leaves out', () => {
    const limits = [{ type: 'Container', default: { cpu: '400m' }, defaultRequest: { cpu: '250m' } }];
    const template = { ...podTemplate('web'), spec: { containers: [{ name: 'app', image: 'x' }] } };
    const run = start({}, manifest('LimitRange', 'defaults', { limits }), deployment('web', { spec: { template } }));
    expect(run.pods('web')[0].shape.spec.containers[0].resources).toEqual({
      requests: { cpu: '250m' },
      limits: { cpu: '400m' },
    });
  });
});

test('a drain moves one pod at a time under a budget of one', () => {
  const run = start(
    { web: { startup: '20s', startOn: ['main-1'] } },
    deployment('web', { replicas: 3 }),
    budget('web', { maxUnavailable: 1 }),
  );
  run.act({ drain: { node: 'main-1' } });
  expect(run.why('node', 'main-1')).toMatch(/disruption budget web/);
  expect(watch(run, 'web', 120).fewestReady).toBe(2);
  expect(run.world.nodes.get('main-1')).toMatchObject({ pods: [], unschedulable: true });
});

test('an action whose target is absent does nothing and leaves a warning', () => {
  const run = start({}, deployment('web')).act({ scale: { app: 'wbe', replicas: 3 } });
  expect(run.feed()).toMatch(
    /^0 User \[ActionSkipped\] Scale wbe to 3 replicas\. This did nothing: there is no Workload wbe/m,
  );
  expect(run.world.history.events).toMatchObject([{ type: 'Warning', reason: 'ActionSkipped' }]);
});

test('a patch that would break the object is refused, with the cause', () => {
  const run = start({}, deployment('web', { cpu: '500m' }));
  const patch = {
    spec: { template: { spec: { containers: [{ name: 'app', resources: { limits: { cpu: '100m' } } }] } } },
  };
  run.act({ patch: { kind: 'Deployment', name: 'web', patch } });
  expect(run.feed()).toMatch(/ActionSkipped.*500m.*100m/);
  expect(run.world.workloads.get('web').revisions).toHaveLength(1);
});
