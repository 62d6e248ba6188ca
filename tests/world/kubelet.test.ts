import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/engine/views/inspect';
import { readSleep } from '../../src/kube/sleep-command';
import { exportObjects } from '../../src/kubectl/export-objects';
import { runKubectl } from '../../src/kubectl/run';
import { readScenario } from '../../src/scenario/read';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { daemonSet, deployment, manifest, targetRef } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const cluster = { systemPods: 'none', parameters: { imagePullSeconds: 0 }, nodePools: [{ name: 'main', nodes: 1 }] };
const tcpSocket = { port: 80 };

function web(container, pod = {}, replicas = 0) {
  const containers = [
    { name: 'app', image: 'example/app', resources: { requests: { cpu: '100m', memory: '128Mi' } }, ...container },
  ];
  return deployment('web', { replicas, pod: { containers, ...pod } });
}

const start = (app, ...manifests) => new Run(buildScenario({ cluster, apps: app && { web: app } }, ...manifests));
const scaleTo = (run, replicas) => run.act({ scale: { app: 'web', replicas } });
const kubectl = (run, line) => runKubectl(run.world, `kubectl ${line}`, english).output;
const eventTimes = (run, reason) =>
  run.world.history.events.filter((each) => each.reason === reason).map(({ time }) => time);

function secondsUntil(run, holds) {
  const from = run.world.time;
  while (!holds() && run.world.time < from + 400) run.to(run.world.time + 1);
  return holds() ? run.world.time - from : null;
}

describe('an app that starts in 25 s', () => {
  test.each([
    ['no probe', {}, 25],
    ['a readiness probe', { readinessProbe: { tcpSocket } }, 30],
    ['zeros, which mean the defaults', { readinessProbe: { periodSeconds: 0, successThreshold: 0 } }, 30],
    ['three passes needed', { readinessProbe: { initialDelaySeconds: 2, periodSeconds: 4, successThreshold: 3 } }, 34],
    ['a startup probe first', { startupProbe: { periodSeconds: 20 }, readinessProbe: { successThreshold: 2 } }, 50],
    ['a startup probe with the defaults', { startupProbe: { tcpSocket } }, null],
    ['a startup probe whose last try passes', { startupProbe: { periodSeconds: 5, failureThreshold: 6 } }, 25],
    ['a startup probe with one try too few', { startupProbe: { periodSeconds: 5, failureThreshold: 5 } }, null],
    ['only the delay of a startup probe', { startupProbe: { initialDelaySeconds: 1 } }, 31],
    ['a liveness probe', { livenessProbe: { tcpSocket } }, null],
    ['a liveness probe that waits', { livenessProbe: { initialDelaySeconds: 5 } }, 25],
    ['a liveness probe behind a startup probe', { livenessProbe: {}, startupProbe: { failureThreshold: 30 } }, 30],
    ['a postStart hook', { lifecycle: { postStart: { exec: { command: ['sleep', '40'] } } } }, 40],
  ])('with %s', (_, container, seconds) => {
    const run = scaleTo(start({ startup: '25s' }, web(container)), 1);
    expect(secondsUntil(run, () => run.value('readyPods/web') === 1)).toBe(seconds);
  });

  test('starts after a sidecar’s startup probe, and waits for its readiness probe', () => {
    const sidecar = {
      name: 'proxy',
      image: 'example/proxy',
      restartPolicy: 'Always',
      startupProbe: { initialDelaySeconds: 7 },
    };
    const readyWith = (more) => {
      const run = scaleTo(start({ startup: '25s' }, web({}, { initContainers: [{ ...sidecar, ...more }] })), 1);
      return secondsUntil(run, () => run.value('readyPods/web') === 1);
    };
    expect([readyWith({}), readyWith({ readinessProbe: { initialDelaySeconds: 60 } })]).toEqual([32, 60]);
  });
});

describe('a probe that gives up too soon', () => {
  const failing = (probe) =>
    scaleTo(start({ startup: '90s' }, web({ [probe]: { periodSeconds: 5, failureThreshold: 4 } })), 1);

  test('restarts the container at once, and then with a back-off', () => {
    const run = failing('startupProbe').to(125);
    // Each round is 15 s of probing and 5 s of shutdown.
    expect(eventTimes(run, 'Unhealthy')).toEqual([15, 36, 66, 106]);
    expect(kubectl(run, 'get pods')).toMatch(/0\/1 +CrashLoopBackOff +4 \(14s ago\)/);
    const description = kubectl(run, 'describe pod');
    expect(description).toMatch(/Reason: +Error\n +Exit Code: +143/);
    expect(description).toMatch(/Startup: .* delay=0s timeout=1s period=5s #success=1 #failure=4/);
    expect(description).toMatch(/Killing .* kubelet +Container app failed startup probe, will be restarted/);
    expect(run.value('oomKills/web')).toBe(0);
  });

  test.each(['startupProbe', 'livenessProbe'])('is named by Why, whose fix for the %s works', (probe) => {
    const run = failing(probe).to('3m');
    const { sentence, remedies } = explain(inspect(run.world, { kind: 'workload', name: 'web' }).findings[0], english);
    expect(sentence).toMatch(/probe gives up after 15 s/);
    expect(
      run
        .act(...remedies[0].changes)
        .to('5m')
        .value('readyPods/web'),
    ).toBe(1);
  });

  test.each(['startupProbe', 'livenessProbe'])('cannot fail an app whose start-up time is assumed (%s)', (probe) => {
    const run = scaleTo(start(undefined, web({ [probe]: { tcpSocket, periodSeconds: 2 } }, {}, 1)), 4).to('2m');
    expect([run.value('readyPods/web'), eventTimes(run, 'Unhealthy')]).toEqual([4, []]);
  });
});

describe('a preStop hook', () => {
  const sleeping = (seconds) => ({ lifecycle: { preStop: { exec: { command: ['sh', '-c', `sleep ${seconds}`] } } } });

  test.each([
    ['comes before the shutdown', { lifecycle: { preStop: { sleep: { seconds: 20 } } } }, {}, 25],
    ['shares the grace period with it', sleeping(27), {}, 30],
    ['is cut short 2 s before the kill', sleeping(120), {}, 32],
    ['gets no time without a grace period', sleeping(120), { terminationGracePeriodSeconds: 0 }, 0],
    [
      'of a sidecar counts too',
      {},
      { initContainers: [{ name: 'proxy', image: 'example/proxy', restartPolicy: 'Always', ...sleeping(15) }] },
      15,
    ],
  ])('%s', (_, container, pod, seconds) => {
    const run = scaleTo(start({}, web(container, pod, 1)), 0);
    expect(secondsUntil(run, () => run.pods('web').length === 0)).toBe(seconds);
    expect(/stopped by force|was killed after/.test(run.feed())).toBe(seconds >= 30);
  });

  test.each([
    [['sleep', '15'], 15, true],
    [['/bin/sleep', '1m', '30s'], 90, true],
    [['/bin/bash', '-ec', 'sleep 5 && nginx -s quit; /usr/bin/sleep 2.5'], 8, true],
    [['sh', '-c', 'touch /tmp/draining\nsleep "20" > /dev/null 2>&1'], 20, true],
    [['python3', '-c', 'import time; time.sleep(10)'], 10, true],
    [['sh', '-c', 'sleep 5; while pgrep nginx; do sleep 1; done'], 5, false],
    [['sh', '-c', 'sleep ${DELAY:-5}'], 0, false],
    [['sh', '-c', 'echo sleep 5'], 0, false],
    [['/drain.sh'], 0, false],
  ])('%j sleeps %i s', (command, seconds, isComplete) => {
    expect(readSleep(command)).toEqual({ seconds, isComplete });
  });

  test('keeps nothing of its command but the seconds, and is named if they are unknown', () => {
    const read = (script) => {
      const text = JSON.stringify(web({ lifecycle: { preStop: { exec: { command: ['sh', '-c', script] } } } }));
      const result = readScenario([{ name: 'web.json', text }]);
      expect(JSON.stringify(result)).not.toContain('hunter2');
      const { lifecycle } = result.scenario.manifests[0].spec.template.spec.containers[0];
      return [lifecycle, result.notes.some(({ code }) => code === 'unsimulated-field')];
    };
    expect(read('curl -u me:hunter2 lb; sleep 9')).toEqual([{ preStop: { exec: { command: ['sleep', '9'] } } }, false]);
    expect(read('curl -u me:hunter2 lb')).toEqual([undefined, true]);
  });
});

test('an export changes a probe’s timing, and leaves a new probe to the user', () => {
  const manifests = (container) => buildScenario({}, web(container)).manifests;
  const { commands, omissions } = exportObjects(
    manifests({ livenessProbe: { tcpSocket } }),
    manifests({ livenessProbe: { tcpSocket, periodSeconds: 20 }, startupProbe: { failureThreshold: 30 } }),
  );
  expect(commands).toEqual([expect.stringContaining('[{"name":"app","livenessProbe":{"periodSeconds":20}}]')]);
  expect(omissions).toMatchObject([{ reason: 'probes', fields: ['app.startupProbe'] }]);
});

test('a node that ran out of memory takes only DaemonSets’ pods for five minutes', () => {
  const run = start({ memory: '1Gi' }, web({}, {}, 1)).to('1m');
  run.act({ app: { name: 'web', memory: '20Gi' } }, { app: { name: 'web', memory: '1Gi' } });
  run.act({ apply: buildScenario({}, daemonSet('agent')).manifests[0] }).to('5m59s');
  expect([run.value('pendingPods/web'), run.value('readyPods/agent')]).toEqual([1, 1]);
  expect(kubectl(run, 'describe node')).toMatch(/memory-pressure:NoSchedule[^]*MemoryPressure +True/);
  expect(run.why('node', 'main-1')).toContain('MemoryPressure');
  expect(run.why('workload', 'web')).toContain('memory pressure');
  expect(run.to('6m').value('pendingPods/web')).toBe(0);
  expect(kubectl(run, 'describe node')).toMatch(/Taints: +<none>[^]*MemoryPressure +False/);
});

test.each([
  ['memory', 'RestartContainer', 1],
  ['memory', 'NotRequired', 0],
  ['cpu', 'RestartContainer', 0],
])('a resize of memory with the policy %s: %s restarts %i times', (resourceName, restartPolicy, restarts) => {
  const vpa = manifest('VerticalPodAutoscaler', 'web', {
    targetRef: targetRef('web'),
    updatePolicy: { updateMode: 'InPlaceOrRecreate' },
    resourcePolicy: { containerPolicies: [{ containerName: '*', controlledResources: ['memory'] }] },
  });
  const spec = { cluster, history: '8d', apps: { web: { memory: '700Mi', startup: '3m' } } };
  const run = new Run(buildScenario(spec, web({ resizePolicy: [{ resourceName, restartPolicy }] }, {}, 2), vpa));
  expect(run.to('2m30s').value('readyPods/web')).toBe(2 - 2 * restarts);
  expect(run.feed().includes('its resizePolicy asks')).toBe(restarts > 0);
  expect(run.to('10m').pods('web')).toMatchObject([1, 2].map(() => ({ restarts, ready: true })));
  expect([eventTimes(run, 'InPlaceResizedByVPA').length, run.value('evictions/web')]).toEqual([2, 0]);
});

test('a namespaceSelector selects namespaces by name, and an empty one selects them all', () => {
  const pendingWith = (more) => {
    const term = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app: 'db' } }, ...more };
    const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
    return scaleTo(start({}, deployment('db', { namespace: 'data' }), web({}, { affinity })), 1).value(
      'pendingPods/web',
    );
  };
  const named = (name) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
  expect([pendingWith({}), pendingWith({ namespaceSelector: {} })]).toEqual([0, 1]);
  expect([pendingWith(named('data')), pendingWith(named('other'))]).toEqual([1, 0]);
  expect(pendingWith({ ...named('other'), namespaces: ['data'] })).toBe(1);
});
