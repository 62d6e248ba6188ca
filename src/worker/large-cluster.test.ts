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
    async (frame) => void Object.assign(page, frame.ahead ?? frame),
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
  expect([view.nodes, nodes.length]).toEqual([[], 200]);
  expect(nodes[41]).toEqual({ name: 'main-42', slot: 41, status: 'ready' });
  // Ten pods of 250m on 7,910m.
  expect(nodeColumns.get('main').cpuMilli.requested[41]).toBe(32);
});

test('visible nodes are sent, with their pods while those are few enough', async () => {
  const { engine, look } = open();
  const watch = async (count) => (await look(() => engine.watch('main', 'us-central1-a', slots(count)))).view.nodes;
  expect((await watch(2)).map(({ pods }) => pods.length)).toEqual([10, 10]);
  const many = await watch(150);
  expect(many.map(({ pods }) => pods)).toEqual(Array(150).fill(null));
  expect(many[0].requestedByApp.reduce((sum, { cpuMilli }) => sum + cpuMilli, 0)).toBe(2500);
  expect(await watch(0)).toEqual([]);
});

test('a pod that is found and selected comes with its node', async () => {
  const { engine, look } = open();
  const { name } = engine.podsOf('web').at(-1);
  const [subject] = engine.find(name);
  const { view } = await look(() => engine.inspect(subject));
  expect(view.nodes).toHaveLength(1);
  expect(view.nodes[0].pods.map((pod) => pod.name)).toContain(name);
});

test('of many apps, only the charted one has its series sent', async () => {
  const { engine, look } = open();
  const { series } = await look(() => engine.chart(['web']));
  expect(series.names.filter((name) => /^(replicas|nodes)\//.test(name))).toEqual(['nodes/main', 'replicas/web']);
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
      .map(({ kind }) => kind),
  ).toEqual(found);
});

test('search puts an exact match first', () => {
  expect(
    open()
      .engine.find('main-20')
      .map(({ name }) => name),
  ).toEqual(['main-20', 'main-200']);
});
