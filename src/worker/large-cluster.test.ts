import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { deployment } from '../../tests/support/manifests';
import { buildScenario } from '../../tests/support/run';
import { createEngineApi } from './engine-api';
import { listNodes } from './node-columns';

const APPS = ['a', 'b', 'c', 'd', 'web'];
const scenario = buildScenario(
  { cluster: { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 200 }] } },
  ...APPS.map((app) => deployment(app, { replicas: 400, cpu: '250m', memory: '128Mi' })),
);
const slots = (count) => Array.from({ length: count }, (_, slot) => slot);

/** `look` sends the engine a command, and returns the page's resulting state. */
function open() {
  const engine = createEngineApi();
  const page = {};
  engine.connect(
    async (frame) => void Object.assign(page, frame),
    (message) => expect.unreachable(message),
  );
  engine.load(scenario, 0);
  const look = async (command = () => {}) => {
    command();
    await vi.advanceTimersByTimeAsync(100);
    return page;
  };
  return { engine, look };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a frame has every node in its columns, and none one by one', async () => {
  const { view, nodeColumns } = await open().look();
  const nodes = listNodes(nodeColumns.get('main'));
  expect([view.nodes, view.pools[0].slots, nodes.length]).toEqual([[], 200, 200]);
  expect(nodes[41]).toEqual({ name: 'main-42', slot: 41, status: 'ready' });
  // Ten pods of 250m on 7,910m.
  expect(nodeColumns.get('main').requested[41]).toBe(32);
});

test('visible nodes are sent, with their pods while those are few enough', async () => {
  const { engine, look } = open();
  const podsSent = async (count, onScreen = count) =>
    (await look(() => engine.watch('main', { slots: slots(count), onScreen: slots(onScreen) }))).view.nodes.map(
      ({ pods }) => pods?.length,
    );
  expect(await podsSent(2)).toEqual([10, 10]);
  expect(await podsSent(150)).toEqual(Array.from({ length: 150 }));
  expect((await podsSent(150, 3)).slice(0, 4)).toEqual([10, 10, 10, undefined]);
  expect(await podsSent(0)).toEqual([]);
});

test('a pod that is found and selected comes with its node', async () => {
  const { engine, look } = open();
  const { name } = engine.podsOf('web').at(-1);
  const [{ subject, place }] = engine.find(name);
  const { view } = await look(() => engine.inspect(subject));
  expect(view.nodes.map(({ pool, slot }) => ({ pool, slot }))).toEqual([place]);
  expect(view.nodes[0].pods.map((pod) => pod.name)).toContain(name);
});

test('of many apps, only the charted one has its series sent', async () => {
  const { engine, look } = open();
  const { series } = await look(() => engine.chart(['web']));
  expect(Object.keys(series).filter((name) => /^(replicas|nodes)\//.test(name))).toEqual([
    'nodes/main',
    'replicas/web',
  ]);
});

test.each([
  { name: 'puts a workload before its pods', typed: ' WEB', found: ['workload', ...Array(7).fill('pod')] },
  { name: 'finds a pool and its nodes', typed: 'mai', found: ['pool', ...Array(7).fill('node')] },
  { name: 'finds nothing for an unknown name', typed: 'database', found: [] },
  { name: 'finds nothing for no text', typed: ' ', found: [] },
])('search $name', ({ typed, found }) => {
  expect(
    open()
      .engine.find(typed)
      .map(({ subject }) => subject.kind),
  ).toEqual(found);
});

test('search puts an exact match first, and says where it is', () => {
  expect(open().engine.find('main-20')).toEqual([
    { subject: { kind: 'node', name: 'main-20' }, place: { pool: 'main', slot: 19 } },
    { subject: { kind: 'node', name: 'main-200' }, place: { pool: 'main', slot: 199 } },
  ]);
});
