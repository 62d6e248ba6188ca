import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/engine/views/inspect';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { askConsole } from '../../tools/recorder/console/transcript.mjs';
import { budget, deployment } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const pool = { name: 'main', machineType: 'e2-standard-8', nodes: 2 };
const kubectl = (run, line) => askConsole(run.world, line, 0);

describe('unhealthyPodEvictionPolicy', () => {
  const start = (policy, memory = '400Mi', nodePool = pool) =>
    new Run(
      buildScenario(
        {
          cluster: { nodePools: [nodePool], systemPods: 'none' },
          apps: { web: { idleCpu: '10m', memory, startup: '30s', startOn: ['main-2'] } },
        },
        deployment('web', { replicas: 2, limits: { memory: '256Mi' } }),
        budget('web', { minAvailable: 2, unhealthyPodEvictionPolicy: policy }),
      ),
    ).to('3m');
  const drain = { drain: { node: 'main-2' } };

  test('AlwaysAllow lets a drain evict crashing pods, and still protects Ready ones', () => {
    expect(start('AlwaysAllow').act(drain).to('5m').value('evictions/web')).toBe(2);
    expect(start('AlwaysAllow', '100Mi').act(drain).to('5m').value('evictions/web')).toBe(0);
  });

  test.each([undefined, 'IfHealthyBudget'])('%s keeps them, and Why offers the fix', (policy) => {
    const run = start(policy).act(drain).to('5m');
    expect(run.value('evictions/web')).toBe(0);
    const [finding] = inspect(run.world, { kind: 'node', name: 'main-2' }).findings;
    run.act(...explain(finding, english).remedies[0].changes).to('6m');
    expect(run.value('evictions/web')).toBe(2);
  });

  test('the CA plans by the allowed disruptions alone', () => {
    const run = start('AlwaysAllow', '400Mi', { ...pool, autoscaling: { minNodes: 0, maxNodes: 3 } }).to('30m');
    expect(run.pods('web').map(({ node }) => node.name)).toEqual(['main-2', 'main-2']);
    expect(run.why('node', 'main-2')).toContain('plans by the allowed disruptions alone');
  });
});

describe('the progress deadline', () => {
  const web = (cpu, spec = {}) => deployment('web', { replicas: 2, cpu, spec });
  const start = (manifest, app = {}) =>
    new Run(buildScenario({ cluster: { nodePools: [pool] }, apps: { web: app } }, manifest)).to('1m');
  const reason = (run) => run.world.workloads.get('web').progress.reason;

  test.each([
    [undefined, 660],
    [120, 180],
  ])('of %s passes when new pods cannot be placed', (progressDeadlineSeconds, at) => {
    const spec = { progressDeadlineSeconds };
    const run = start(web('1', spec)).act({ apply: web('20', spec) });
    expect(reason(run.to(at))).toBe('ReplicaSetUpdated');
    expect(reason(run.to(at + 1))).toBe('ProgressDeadlineExceeded');
    expect(run.value('readyPods/web')).toBe(2);
    expect(run.why('workload', 'web')).toContain('has not advanced since');
    expect(kubectl(run, 'describe deploy web').output).toMatch(/Progressing +False +ProgressDeadlineExceeded/);
    expect(kubectl(run, 'rollout status deploy/web')).toMatchObject({
      failed: true,
      output: 'error: deployment "web" exceeded its progress deadline',
    });
    expect(
      run
        .to('30m')
        .feed()
        .match(/ProgressDeadlineExceeded/g),
    ).toHaveLength(1);
    expect(reason(run.act({ apply: web('1', spec) }).to('31m'))).toBe('NewReplicaSetAvailable');
  });

  test('starts over with each step, and a late step lifts it', () => {
    const slow = (startup) =>
      start(web('1', { progressDeadlineSeconds: 120 }), { startup })
        .act({ restart: { app: 'web' } })
        .to('10m');
    expect(slow('100s').feed()).not.toContain('ProgressDeadlineExceeded');
    const late = slow('150s');
    expect(late.feed()).toContain('ProgressDeadlineExceeded');
    expect(reason(late)).toBe('NewReplicaSetAvailable');
  });

  test('does not apply to pods that are added after a rollout', () => {
    const run = start(web('5')).act({ scale: { app: 'web', replicas: 5 } });
    expect(run.to('20m').value('readyPods/web')).toBe(2);
    expect(reason(run)).toBe('NewReplicaSetAvailable');
  });

  test('must be longer than minReadySeconds', () => {
    expect(() => start(web('1', { progressDeadlineSeconds: 30, minReadySeconds: 30 }))).toThrow(
      /greater than minReady/,
    );
  });
});
