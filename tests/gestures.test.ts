import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runHash } from '../src/engine/run-hash';
import { viewCluster, viewConfig } from '../src/engine/views/cluster-view';
import { checkChange } from '../src/scenario/validate';
import { english } from '../src/text/catalog';
import { MENU_CATALOGS } from '../src/text/menu-catalog';
import { namesToFind, search, tokensOf } from '../src/ui/gestures/palette/search';
import { stateEffect } from '../src/ui/gestures/table/stated-effect';
import { dropEntry, sectionsOf } from '../src/ui/gestures/table/table';
import { effectOf } from '../src/worker/effects';
import { findByName } from '../src/worker/find-by-name';
import { tableScope } from '../src/worker/scopes';
import { propertyOptions, randomScenario } from './support/random-scenarios';
import { buildScenario, libraryScenario, Run } from './support/run';

const deployment = (name, replicas, pod = {}, kind = 'Deployment') => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: {
        containers: [{ name: 'app', image: name, resources: { requests: { cpu: '500m', memory: '128Mi' } } }],
        ...pod,
      },
    },
  },
});

const budget = (spec) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'keep' },
  spec: { selector: { matchLabels: { app: 'web' } }, ...spec },
});

/** `main` has two nodes. `spare` has one, which is tainted and holds 7 pods. */
function cluster(...manifests) {
  const zones = ['us-central1-a'];
  const nodePools = [
    { name: 'main', nodes: 2, zones, labels: { tier: 'main' } },
    { name: 'spare', nodes: 1, zones, taints: [{ key: 'team', value: 'data', effect: 'NoSchedule' }] },
  ];
  const spec = { cluster: { systemPods: 'none', nodePools }, apps: { web: { load: 100, cpuPerRequest: '1ms' } } };
  return new Run(buildScenario(spec, ...manifests)).to('1m');
}

const contextOf = ({ world }, shows = () => true, language = 'en') => ({
  config: viewConfig(world),
  view: viewCluster(world, tableScope(world)),
  shows,
  t: english,
  words: MENU_CATALOGS[language],
});

const flat = (entries) => entries.flatMap((entry) => (entry.entries ? flat(entry.entries()) : entry));
const entriesOf = (run, kind, name = '', shows?) => flat(sectionsOf({ kind, name }, contextOf(run, shows)).flat());
const stated = (run, entry) =>
  stateEffect(entry, entry.changes ? effectOf(run.world, entry.changes.at(-1)) : null, MENU_CATALOGS.en).text;
const livePods = ({ world }) =>
  [...world.pods.values()].filter((pod) => !pod.workload.system && pod.deletedAt === null);

/** Chooses the entry, and returns what it said first and how many of the earlier pods went at once. */
function perform(run, entry) {
  const [said, before] = [stated(run, entry), livePods(run)];
  run.act(...entry.changes);
  return { said, gone: before.filter(({ deletedAt }) => deletedAt !== null).length };
}

const pick = (run, kind, name, id) =>
  perform(
    run,
    entriesOf(run, kind, name).find((entry) => entry.id === id),
  );
const drag = (run, app, kind, name) => dropEntry({ kind: 'app', app }, { kind, name }, contextOf(run));

describe('a stated effect is what then happens', () => {
  test.each([
    { spec: null, said: 'evicts 3 pods', gone: 3 },
    { spec: { maxUnavailable: 1 }, said: 'evicts 1 pod; 2 more must wait for budget keep', gone: 1 },
    { spec: { minAvailable: 6 }, said: 'blocked by budget keep', gone: 0 },
  ])('a drain $said', ({ spec, ...outcome }) => {
    const run = cluster(deployment('web', 6), ...(spec ? [budget(spec)] : []));
    expect(pick(run, 'node', 'main-1', 'drain')).toEqual(outcome);
  });

  test('a taint spares the pods that tolerate it, some only for a time', () => {
    const tolerating = (tolerationSeconds) => ({
      tolerations: [{ key: 'dedicated', operator: 'Exists', effect: 'NoExecute', tolerationSeconds }],
    });
    const run = cluster(
      deployment('web', 4),
      deployment('stays', 2, tolerating()),
      deployment('late', 1, tolerating(30)),
    );
    const [late] = run.pods('late');
    const outcome = perform(run, dropEntry({ kind: 'taint' }, { kind: 'pool', name: 'main' }, contextOf(run)));
    expect(outcome).toEqual({ said: 'evicts 4 pods that do not tolerate it; evicts 1 pod later', gone: 4 });
    expect(run.to('91s') && late.deletedAt).toBe(90);
    expect(pick(run, 'pool', 'main', 'taintEvict')).toEqual({ said: 'already so', gone: 0 });
  });

  test('a zone takes its nodes with it, and then offers to recover', () => {
    const run = cluster(deployment('web', 4));
    expect(pick(run, 'zone', 'us-central1-a', 'loseZone').said).toBe('loses 3 nodes and 4 pods');
    expect(run.world.registeredNodes.map(({ trouble }) => trouble)).toEqual(['down', 'down', 'down']);
    expect(entriesOf(run, 'zone', 'us-central1-a')[0].label).toBe('End the zone outage');
    expect(pick(run, 'pool', 'main', 'uncordon').said).toBe('already so');
    expect(pick(run, 'node', 'main-1', 'fail').said).toBe('no working node to act on');
  });

  test('a spike multiplies the load, and gives it back', () => {
    const run = cluster(deployment('web', 4));
    expect(pick(run, 'users', 'web', 'spike').said).toBe('load goes from 100 to 500 for 5 min');
    expect([run.to('350s').value('load/web'), run.to('370s').value('load/web')]).toEqual([500, 100]);
  });

  test('an app dragged to a tainted pool moves there, and back', () => {
    const run = cluster(deployment('web', 4, { nodeSelector: { tier: 'main' } }));
    const pools = () => run.pods('web').map(({ node }) => node?.pool.name);
    expect(perform(run, drag(run, 'web', 'pool', 'spare')).said).toBe(
      'moves 4 pods; adds a toleration for team=data:NoSchedule; drops its rule on tier',
    );
    expect(run.to('10m') && pools()).toEqual(Array(4).fill('spare'));
    expect(stated(run, drag(run, 'web', 'pool', 'spare'))).toBe('already so');
    expect(perform(run, drag(run, 'web', 'pool', 'main')).said).toBe('moves 4 pods');
    expect(run.to('20m') && pools()).toEqual(Array(4).fill('main'));
  });

  test('a pool that is too small says how many pods it cannot take', () => {
    const run = cluster(deployment('web', 9));
    expect(perform(run, drag(run, 'web', 'pool', 'spare')).said).toMatch(/^moves 9 pods; no room there now for 2;/);
    expect(
      run
        .to('20m')
        .pods('web')
        .filter(({ node }) => node?.pool.name === 'spare'),
    ).toHaveLength(7);
  });

  test('a move keeps a rule that the pool meets', () => {
    const zone = { key: 'topology.kubernetes.io/zone', operator: 'In', values: ['us-central1-a'] };
    const required = { nodeSelectorTerms: [{ matchExpressions: [zone, { key: 'tier', operator: 'Exists' }] }] };
    const run = cluster(
      deployment('web', 2, {
        affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } },
      }),
    );
    expect(perform(run, drag(run, 'web', 'pool', 'spare')).said).toMatch(/drops its rule on tier$/);
    const [pod] = run.to('10m').pods('web');
    expect(JSON.stringify(pod.shape.spec.affinity)).toContain(JSON.stringify(zone));
    expect(pod.node.pool.name).toBe('spare');
  });

  test('a call passes the load on, and one that would close a cycle is refused with its path', () => {
    const run = cluster(deployment('web', 2), deployment('api', 2), deployment('auth', 2));
    run.act({ load: { app: 'api', to: 0 } }, { load: { app: 'auth', to: 0 } });
    expect(perform(run, drag(run, 'web', 'workload', 'api')).said).toBe('each request to web makes one to api');
    perform(run, drag(run, 'api', 'workload', 'auth'));
    pick(run, 'cluster', '', 'addBackend');
    perform(run, drag(run, 'auth', 'backend', 'db'));
    expect(run.to('2m').value('load/db')).toBeCloseTo(100);
    expect(drag(run, 'auth', 'workload', 'web')).toMatchObject({
      refusal: 'would make a cycle: auth → web → api → auth',
    });
    expect(stated(run, drag(run, 'web', 'workload', 'api'))).toBe('already so');
    expect(pick(run, 'backend', 'db', 'slow').said).toBe('latency at rest goes from 5 ms to 50 ms');
    expect(pick(run, 'workload', 'api', 'spike').said).toBe('load goes from 0 to 500 for 5 min; its calls come on top');
    expect(run.to('3m').value('load/api')).toBeCloseTo(600);
    pick(run, 'call', 'web>api', 'removeCall');
    expect(run.to('4m').value('load/api')).toBeCloseTo(500);
  });

  test('in random runs, for every node and pool', () => {
    let counted = 0;
    const ids = fc.constantFrom('drain', 'taintEvict', 'reclaim', 'remove', 'cordon');
    fc.assert(
      fc.property(
        randomScenario({ calm: false }),
        fc.integer({ min: 0, max: 600 }),
        fc.nat(),
        ids,
        (scenario, time, index, id) => {
          const run = new Run(scenario).to(time);
          const { world } = run;
          const targets = [
            ...[...world.nodes.keys()].map((name) => ['node', name]),
            ...[...world.pools.keys()].map((name) => ['pool', name]),
          ];
          const entry = entriesOf(run, ...targets[index % targets.length]).find((each) => each.id === id);
          if (!entry) return;
          const [hash, pods, open] = [
            runHash(world),
            livePods(run),
            world.registeredNodes.filter((node) => !node.unschedulable),
          ];
          const effect = effectOf(world, entry.changes[0]);
          expect(runHash(world)).toBe(hash);
          const fates = new Map(pods.map((pod) => [pod, pod.pinnedNode]));
          run.act(...entry.changes);
          const ended = (...causes) => pods.filter(({ endedBy }) => causes.includes(endedBy)).length;
          if (effect.kind === 'drains') expect(ended('evicted')).toBe(effect.pods - effect.held);
          else if (effect.kind === 'taintEvicts') expect(ended('tainted')).toBe(effect.pods);
          else if (effect.kind === 'cordons')
            expect(open.filter((node) => node.unschedulable)).toHaveLength(effect.nodes);
          else if (effect.kind === 'losesNodes') {
            // A DaemonSet's pod lasts until the reclaimed machine goes.
            const daemons = pods.filter(
              (pod) =>
                fates.get(pod) && !pod.endedBy && pod.node?.trouble === 'reclaim' && pod.node.stateChangedAt === time,
            );
            expect(ended('nodeShutdown', 'nodeGone') + (id === 'reclaim' ? daemons.length : 0)).toBe(effect.pods);
          } else expect(pods.filter(({ deletedAt }) => deletedAt !== null)).toEqual([]);
          if (effect.pods > 0) counted++;
        },
      ),
      propertyOptions(40),
    );
    expect(counted).toBeGreaterThan(5);
  });
});

describe('the table', () => {
  const targetsOf = ({ world }) => [
    ...['cluster', 'ca', 'nap', 'pending'].map((kind) => [kind, '']),
    ...Object.keys(viewConfig(world).apps).flatMap((app) =>
      ['workload', 'users', 'hpa', 'vpa', 'mpa'].map((kind) => [kind, app]),
    ),
    ...[...world.pools.keys()].map((pool) => ['pool', pool]),
    ['zone', world.registeredNodes[0].zone],
    ['node', world.registeredNodes[0].name],
    ['pod', livePods({ world })[0].name],
  ];

  test.each(['examples/dedicated-pool', 'examples/right-sizing'])(
    'offers only what the engine carries out, in %s',
    (path) => {
      const scenario = libraryScenario(path);
      const start = () => new Run(scenario).to(5);
      const run = start();
      const entries = targetsOf(run)
        .flatMap((target) => entriesOf(run, ...target))
        .filter(({ changes }) => changes);
      expect(entries.length).toBeGreaterThan(30);
      for (const entry of entries) {
        expect(
          entry.changes.map((change) => checkChange(change).ok),
          entry.id,
        ).not.toContain(false);
        if (stateEffect(entry, effectOf(run.world, entry.changes.at(-1)), MENU_CATALOGS.en).isRefused) continue;
        const { decisions } = start().act(...entry.changes).world.history;
        expect(
          decisions.filter(({ reason }) => reason === 'ActionSkipped'),
          entry.id,
        ).toEqual([]);
      }
    },
  );

  test('offers a lesson only its controls', () => {
    const run = cluster(deployment('web', 2));
    const ids = (kind, name, control) =>
      entriesOf(run, kind, name, (...asked) => asked.includes(control)).map(({ id }) => id);
    expect(ids('workload', 'web', 'load')).toEqual(['spike', 'ramp', 'wave', 'daily', 'customLoad']);
    expect(ids('workload', 'web', 'placement')).toEqual(['main', 'spare', 'affinity', 'tolerations']);
    expect([
      ...ids('pool', 'main', 'load'),
      ...ids('cluster', '', 'load'),
      ...ids('zone', 'us-central1-a', 'load'),
    ]).toEqual([]);
  });
});

describe('the palette', () => {
  const run = new Run(libraryScenario('examples/flash-sale')).to('8m');
  function first(typed, language?) {
    // As in a large cluster, the nodes come only from the worker.
    const whole = contextOf(run, undefined, language);
    const context = { ...whole, view: { ...whole.view, nodes: [] } };
    const tokens = tokensOf(typed);
    const found = namesToFind(tokens, context).flatMap((name) => findByName(run.world, name));
    const { objects, actions } = search(tokens, found, null, context);
    return objects[0] ?? actions[0]?.entry.changes?.[0];
  }

  test.each([
    ['web', { kind: 'workload', name: 'web' }],
    ['web hpa', { kind: 'hpa', name: 'web' }],
    ['node 3', { kind: 'node', name: 'default-pool-3' }],
    ['drain node 3', { drain: { node: 'default-pool-3' } }],
    ['  Cordon  default-pool-2 ', { cordon: { node: 'default-pool-2' } }],
    ['cordon default-pool', { cordon: { pool: 'default-pool' } }],
    ['fail node 1', { failNode: { node: 'default-pool-1' } }],
    ['fail zone a', { loseZone: { zone: 'us-central1-a' } }],
    ['restart api', { restart: { app: 'api' } }],
    ['drain node 33', undefined],
  ])('finds "%s"', (typed, expected) => {
    expect(first(typed)).toEqual(expected);
  });

  test.each(['ドレイン　ノード　３', 'drain node 3'])('finds "%s" in Japanese', (typed) => {
    expect(first(typed, 'ja')).toEqual({ drain: { node: 'default-pool-3' } });
  });
});
