import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { podStatus, viewCluster, viewConfig } from '../../src/engine/views/cluster-view';
import { playedThrough } from '../../src/scenario/lesson/script';
import { english } from '../../src/text/catalog';
import { japanese } from '../../src/text/japanese';
import { caWithoutAnswer, hpaWithoutAnswer } from '../../src/ui/graph/gauges/answers';
import { headlineOf } from '../../src/ui/graph/headline/situation';
import { layOut as layOutWith } from '../../src/ui/graph/layout/layout';
import { outlineOf } from '../../src/ui/graph/layout/outline';
import { rankCalls } from '../../src/ui/graph/layout/rank-calls';
import { rankUnconnected } from '../../src/ui/graph/layout/ranks';
import { patchPodSpec } from '../../src/scenario/pod-patch';
import { flowPath } from '../../src/ui/graph/lines/paths';
import { libraryScenario, Run } from '../support/run';
import { namesIn, strayEnglish } from '../support/stray-english';

const PATHS = ['examples', 'cases', 'lessons', 'challenges']
  .flatMap((folder) => readdirSync(`src/library/${folder}`).map((file) => `${folder}/${file.replace('.yaml', '')}`))
  .filter((path) => !/full-scale|large-cluster/.test(path));

/** The graph's pane in windows of 1280x720 and 1440x900. */
const PANES = [
  [912, 366],
  [1072, 492],
];

const layOut = (outline, ...pane) =>
  layOutWith(outline, ...pane, outline.calls.length > 0 ? rankCalls : rankUnconnected);

const noNodes = { nodes: [], hasPodsShown: () => false, pendingPods: [] };
const count = (items, has) => [...items].filter(has).length;
const number = (text) => (text === 'a' ? 1 : Number(text.replaceAll(',', '')));

/** What sentences claim, each checked against the world itself rather than its view. */
function claimsAbout(world) {
  const apps = [...world.workloads.values()].filter(({ system }) => !system);
  const app = (name) => world.workloads.get(name);
  const nodes = (state) => count(world.nodes.values(), (node) => node.state === state);
  const pods = (name, status) => count(app(name).pods, (pod) => podStatus(pod) === status);
  const isLosing = ({ traffic }) => traffic.served < 0.995 * traffic.offered;
  const hpa = (name) => world.hpa.byApp.get(name)?.[0];
  return [
    [/^All is calm/, () => !apps.some((each) => isLosing(each) || pods(each.app, 'pending')) && !nodes('booting')],
    [
      /(\S+) pods? \w+ ready on (\S+)/,
      (ready, on) =>
        number(ready) === apps.reduce((sum, each) => sum + each.readyPods, 0) && number(on) === nodes('ready'),
    ],
    [/^(\S+) is (?:short of pods|falling behind|failing)/, (name) => isLosing(app(name))],
    [/^(\S+) has no pod to serve/, (name) => pods(name, 'ready') === 0 && app(name).traffic.offered > 0],
    [/^(\S+) is crashing. (\S+)/, (name, crashing) => pods(name, 'crashing') === number(crashing)],
    [/^(\S+) needs room on a node/, (name) => pods(name, 'pending') > 0],
    [
      /^(\S+) .* asked for (\S+), and (\S+) \w+ waiting/,
      (name, asked, waiting) =>
        app(name).replicas === number(asked) && pods(name, 'pending') === number(waiting) && nodes('booting') > 0,
    ],
    [
      /^(\S+) .*?(\S+) pods? \w+ (?:Pending|waiting for .*new)/,
      (name, pending) => pods(name, 'pending') === number(pending),
    ],
    [/cannot add a node/, () => world.ca.refusals.size > 0],
    [
      /^(\S+) .* maximum of (\S+)/,
      (name, most) => hpa(name).config.maxReplicas === number(most) && app(name).replicas === number(most),
    ],
    [/^(\S+) .* no HPA/, (name) => !hpa(name)],
    [
      /(adding|removing) pods. It took (\S+) from (\S+) to (\S+)\./,
      (way, name, from, to) => app(name).replicas === number(to) && number(to) > number(from) === (way === 'adding'),
    ],
    [
      /(\S+) has (\S+) pods?, and its metrics/,
      (name, has) => app(name).replicas === number(has) && hpa(name).last.hold,
    ],
    [/CA is removing (\S+)/, (removing) => number(removing) === world.ca.memory.deletions.size],
    [/^(\S+) nodes? \w+ no longer needed/, (unneeded) => number(unneeded) <= world.ca.memory.unneeded.size],
  ];
}

const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

const used = new Set();

test.each(PATHS)('the headline is true and the loop fits, throughout %s', (path) => {
  const scenario = playedThrough(libraryScenario(path));
  const run = new Run(scenario);
  const names = namesIn(scenario);
  const outlines = new Map();
  const end = Math.min(scenario.duration, 7200);
  for (let time = 0; time <= end; time += Math.max(13, Math.round(end / 80))) {
    const { world } = run.to(time);
    const view = viewCluster(world, noNodes);
    const sentence = headlineOf(view, world.faults, english).join(' ');
    expect(sentence).not.toMatch(/undefined|NaN|null/);
    expect(sentence.length, sentence).toBeLessThan(140);
    expect(strayEnglish(headlineOf(view, world.faults, japanese).join(''), names)).toEqual([]);
    for (const [pattern, holds] of claimsAbout(world)) {
      const match = pattern.exec(sentence);
      if (!match) continue;
      used.add(pattern.source);
      expect(holds(...match.slice(1)), `${time} s: ${sentence}`).toBeTruthy();
    }
    const outline = outlineOf({ view, config: viewConfig(world), scenario, selection: null }, null);
    outlines.set(JSON.stringify(outline), outline);
  }
  for (const outline of outlines.values()) {
    for (const [width, height] of PANES) {
      const { cards, directory, pending, ca, nap, pools } = layOut(outline, width, height);
      const boxes = [...cards, pending, ca, nap, pools, ...(directory ? [directory] : [])];
      expect(boxes.filter((box) => box.x < 0 || box.x + box.width > width || box.y + box.height > height)).toEqual([]);
      expect(boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other)))).toEqual([]);
      expect(cards.filter(({ kind }) => kind === 'workload')).toHaveLength(outline.apps.length);
    }
  }
});

describe('the headline after the user acts', () => {
  const headline = ({ world }) => headlineOf(viewCluster(world, noNodes), world.faults, english).join(' ');
  const newImage = patchPodSpec({ kind: 'Deployment', app: 'web' }, { containers: [{ name: 'web', image: 'v2' }] });
  const settled = () => new Run(libraryScenario('examples/one-app')).to('6m');

  test('a rollout is not credited to the HPA’s earlier scale-up', () => {
    const run = settled().act(newImage).to('6m10s');
    expect(run.world.workloads.get('web').readyPods).toBeLessThan(18);
    expect(viewCluster(run.world, noNodes).gauges.apps.get('web').hpa.change).toBeNull();
    expect(headline(run)).not.toContain('HPA');
  });

  test('an update that is held back is said, and comes first in Why', () => {
    const run = settled().act(
      { patch: { kind: 'Deployment', name: 'web', patch: { spec: { paused: true } } } },
      newImage,
    );
    expect(headline(run.to('6m10s'))).toMatch(/^The update of web is held back/);
    expect(run.why('workload', 'web')).toMatch(/^\[DeploymentPaused]/);
  });

  test('an app’s Pending pods are its own, and so are the nodes that come for them', () => {
    const run = new Run(libraryScenario('examples/dedicated-pool')).to('5m');
    run.act({ taint: { pool: 'general', key: 'closed', effect: 'NoExecute' } }).to('5m20s');
    expect(run.world.pendingPods.size).toBeGreaterThan(4);
    expect(headline(run)).toMatch(/^web has no pod to serve requests. 4 pods are Pending, and no new node has room/);
    expect(headline(run.to('5m45s'))).toContain('4 pods are Pending, and the CA cannot add a node');
  });
});

test.each(['frontend', 'checkout', 'web'])(
  'a shop of twelve beside another app leaves the pools in sight, with %s open',
  (focus) => {
    const callees = {
      loadgenerator: 'frontend',
      frontend: 'ad cart checkout currency catalog recommendation shipping',
      checkout: 'cart currency email payment catalog shipping',
      recommendation: 'catalog',
      cart: 'redis',
    };
    const calls = Object.entries(callees).flatMap(([from, names]) => names.split(' ').map((to) => ({ from, to })));
    const names = new Set([...calls.flatMap(({ from, to }) => [from, to]), 'web']);
    const apps = [...names].map((name) => ({ name, gauges: 1, hasUsers: name === 'web' || name === 'loadgenerator' }));
    const [width, height] = PANES[0];
    const layout = layOut({ apps, backends: [], calls, focus, hasNap: false }, width, height);
    expect([layout.width, layout.pools.y + layout.pools.height]).toEqual([width, height]);
    expect(layout.cards.filter((box) => layout.cards.some((other) => other !== box && overlap(box, other)))).toEqual(
      [],
    );
  },
);

test('selecting any app of the shop keeps all its calls in the graph', () => {
  const scenario = libraryScenario('examples/shop-of-ten');
  const { world } = new Run(scenario);
  const state = { view: viewCluster(world, noNodes), config: viewConfig(world), scenario };
  const [width, height] = PANES[0];
  for (const { app } of state.view.workloads) {
    const layout = layOut(outlineOf({ ...state, selection: { kind: 'workload', name: app } }, null), width, height);
    expect(layout.directory, app).toBeNull();
    expect(layout.cards.find(({ kind, name }) => kind === 'workload' && name === app).size).not.toBe('line');
    expect(layout.pools.y + layout.pools.height).toBe(height);
  }
});

test('the CA’s gauge names the parameter that moves its tick', () => {
  const run = new Run(libraryScenario('examples/dedicated-pool')).to('8m');
  const { parameter, utilization } = viewCluster(run.world, noNodes).gauges.ca;
  expect(utilization.threshold).toBe(0.5);
  run.act({ cluster: { parameters: { [parameter]: 0.27 } } });
  expect(viewCluster(run.world, noNodes).gauges.ca.utilization.threshold).toBe(0.27);
  expect(viewCluster(run.to('8m20s').world, noNodes).gauges.ca.state).toBe('steady');
});

test('every kind of claim came up', () => {
  const { world } = new Run(libraryScenario('examples/flash-sale'));
  expect(claimsAbout(world).flatMap(([{ source }]) => (used.has(source) ? [] : source))).toEqual([]);
});

describe('a timer ends when the thing happens', () => {
  /** The first moment from `from` at which a gauge has this timer. */
  function runToTimer(path, from, pick, kind) {
    const run = new Run(libraryScenario(path));
    for (let time = from; time < run.scenario.duration; time++) {
      const gauge = pick(viewCluster(run.to(time).world, noNodes).gauges);
      if (gauge?.timer?.kind === kind) return { run, gauge };
    }
    throw new Error(`No ${kind} timer in ${path}`);
  }

  test('a node boots', () => {
    const { run, gauge } = runToTimer('examples/flash-sale', 0, ({ ca }) => ca, 'boot');
    const stateAt = (time) => run.to(time).world.nodes.get(gauge.node.name).state;
    expect([stateAt(gauge.timer.until - 1), stateAt(gauge.timer.until)]).toEqual(['booting', 'ready']);
  });

  test('the stabilization window ends', () => {
    const { run, gauge } = runToTimer('examples/flash-sale', 630, ({ apps }) => apps.get('web').hpa, 'window');
    const held = run.value('replicas/web');
    expect(run.to(gauge.timer.until - 1).value('replicas/web')).toBe(held);
    expect(run.to(gauge.timer.until).value('replicas/web')).toBeLessThan(held);
  });

  test('an unneeded node goes', () => {
    const { run, gauge } = runToTimer('examples/flash-sale', 1200, ({ ca }) => ca, 'unneeded');
    const deletionsAt = (time) => run.to(time).world.ca.memory.deletions.size;
    expect(deletionsAt(gauge.timer.until - 1)).toBe(0);
    expect(deletionsAt(gauge.timer.until)).toBeGreaterThan(0);
  });

  test('a pool is created', () => {
    const { run, gauge } = runToTimer('examples/auto-provisioning', 0, ({ nap }) => nap, 'poolCreation');
    const poolAt = (time) => viewCluster(run.to(time).world, noNodes).pools.find(({ name }) => name === gauge.pool);
    expect(poolAt(gauge.timer.until - 1).dueAt).not.toBeNull();
    expect(poolAt(gauge.timer.until).dueAt).toBeNull();
  });
});

test('an empty cluster says what to do', () => {
  const { world } = new Run({ ...libraryScenario('examples/flash-sale'), apps: {}, manifests: [], timeline: [] });
  expect(headlineOf(viewCluster(world), world.faults, english)[0]).toBe('Nothing runs here yet.');
});

test('while a question is open, gauges do not say what will go or when', () => {
  const { apps, ca } = viewCluster(new Run(libraryScenario('examples/flash-sale')).to(1000).world).gauges;
  expect([apps.get('web').hpa.state, ca.state]).toEqual(['holding', 'waiting']);
  expect(hpaWithoutAnswer(apps.get('web').hpa)).toMatchObject({ state: 'steady', recommendation: null, timer: null });
  expect(caWithoutAnswer(ca)).toMatchObject({ state: 'steady', nodes: 0, node: null, timer: null });
});

test.each([
  ['shop-of-ten', '5m', /^currency is short of pods/],
  ['retry-storm', '5m', /^api is swamped by retries/],
  ['db-connections', '6m', /db has no connection left/],
  ['sticky-grpc', '5m', /Clients stay connected to its older pods/],
  ['llm-on-gpus', '30s', /^All is calm/],
  ['one-app', '200s', /^The HPA is waiting for more readings. It can use only 14 of web’s 18 pods/],
  ['zone-outage', '290s', /^us-central1-b is down. 1 node is not ready/],
  ['llm-on-gpus', '3m', /^llm is short of pods/],
])('the headline of %s at %s tells its point', (id, time, expected) => {
  const { world } = new Run(libraryScenario(`examples/${id}`)).to(time);
  expect(headlineOf(viewCluster(world), world.faults, english).join(' ')).toMatch(expected);
});

test('a VPA’s advice heads a lesson only when the lesson points at its app', () => {
  const view = viewCluster(new Run(libraryScenario('lessons/five-autoscalers')).to(0).world);
  const leadAt = (kind, name) => headlineOf(view, [], english, { kind, name })[0];
  expect([leadAt('pool', 'main'), leadAt('workload', 'web'), leadAt('workload', 'api')]).toEqual([
    'All is calm.',
    'All is calm.',
    'The VPA leaves the running pods of api alone.',
  ]);
});

test('on a phone the shop’s whole loop is in sight, with the callees of its front on both sides', () => {
  const scenario = libraryScenario('examples/shop-of-ten');
  const { world } = new Run(scenario);
  const state = { view: viewCluster(world, noNodes), config: viewConfig(world), scenario, selection: null };
  const { cards, routes, pools } = layOut(outlineOf(state, null), 366, 436);
  expect(pools.y + pools.height).toBe(436);
  expect(routes.filter(({ from }) => from === 'frontend')).toHaveLength(6);
  expect(cards.filter((box) => cards.some((other) => other !== box && overlap(box, other)))).toEqual([]);
});

test('on a phone no two calls end on one level, and a call with room beside it has its rate there', () => {
  const callsOf = (name) => {
    const scenario = libraryScenario(`examples/${name}`);
    const { world } = new Run(scenario);
    const state = { view: viewCluster(world, noNodes), config: viewConfig(world), scenario, selection: null };
    return layOut(outlineOf(state, null), 366, 436)
      .routes.filter(({ from }) => from !== null)
      .map(flowPath);
  };
  const fan = callsOf('shop-of-ten');
  expect(new Set(fan.map(({ end }) => end[1])).size).toBe(6);
  expect(fan.filter(({ aside }) => aside)).toEqual([]);
  const [{ aside, end }] = callsOf('retry-storm');
  expect(aside).toEqual([end[0] - 24, end[1]]);
});

test('callees are ordered so that calls do not cross, and a call that skips a column has a lane in it', () => {
  const calls = ['a x', 'a y', 'b x', 'x z', 'a z'].map((ends) => ({ from: ends[0], to: ends[2] }));
  const apps = ['a', 'b', 'x', 'y', 'z'].map((name) => ({ name, gauges: 0, hasUsers: false }));
  const { cards, routes } = layOut({ apps, backends: [], calls, focus: 'a', hasNap: false }, 1072, 700);
  const y = (name) => cards.find((card) => card.name === name).y;
  expect(Math.sign(y('a') - y('b'))).toBe(Math.sign(y('y') - y('x')));
  expect(routes.map(({ lanes }) => lanes.length)).toEqual([0, 0, 0, 0, 1]);
});

test('apps without calls have the same places before and after the ranking library has loaded', () => {
  const apps = ['a', 'b', 'c'].map((name) => ({ name, gauges: 1, hasUsers: name !== 'b' }));
  const graph = { apps, backends: ['a-db'], calls: [] };
  expect(rankUnconnected(graph)).toEqual(rankCalls(graph));
});
