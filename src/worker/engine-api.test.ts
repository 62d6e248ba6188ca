import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { libraryScenario, Run } from '../../tests/support/run';
import { runHash } from '../engine/run-hash';
import { MAX_CHECKPOINTS } from './checkpoints';
import { applyDecisionDelta } from './decision-delta';
import { createEngineApi } from './engine-api';
import { thinSeries } from './frames';
import { unpackDelta, unpackSeries } from './packing';
import { RewindableRun } from './rewindable-run';

const scenario = libraryScenario('examples/flash-sale');

/** What the page would hold after every frame so far. */
function open(time = 0) {
  const engine = createEngineApi();
  const page = { frames: 0, decisions: [], failure: null };
  const onFrame = async (message) => {
    const { decisionDelta, series, ...frame } = message.ahead ?? message;
    Object.assign(page, frame, { frames: page.frames + (message.ahead ? 0 : 1) });
    if (series) page.series = unpackSeries(series);
    if (decisionDelta) page.decisions = applyDecisionDelta(page.decisions, unpackDelta(decisionDelta));
  };
  engine.connect(onFrame, (message) => (page.failure = message));
  engine.load(scenario, time);
  return { engine, page };
}

const wait = (milliseconds = 100) => vi.advanceTimersByTimeAsync(milliseconds);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('it plays at the speed asked for, and stays where it is paused', async () => {
  const { engine, page } = open();
  engine.play(30);
  await wait(4000);
  engine.pause();
  await wait(1000);
  const { frames } = page;
  await wait(5000);
  expect([page.view.time, page.playing, page.frames]).toEqual([120, false, frames]);
  expect(page.decisions).toMatchObject(new Run(scenario).to(120).world.history.decisions);
});

test('a rewind shows the earlier moment, and keeps the later series and decisions', async () => {
  const { engine, page } = open(600);
  engine.seek(100);
  await wait();
  expect([page.view.time, page.horizon, page.series.time.at(-1)]).toEqual([100, 600, 600]);
  expect(page.decisions.at(-1).time).toBeGreaterThan(100);
  expect(engine.runHash()).toBe(runHash(new Run(scenario).to(100).world));
});

test('while a long run plays, the series of every frame end at its moment', async () => {
  const { engine, page } = open(2400);
  await wait(1000);
  engine.chart(['web']);
  engine.play(60);
  for (let look = 0; look < 5; look++) {
    await wait();
    expect(page.series.time.at(-1)).toBe(page.view.time);
  }
  expect(page.view.time).toBeGreaterThan(2420);
});

test('a zoom to the past still brings the values of the moment shown', async () => {
  const { engine, page } = open(845);
  await wait(1000);
  const replicas = page.series['replicas/web'].at(-1);
  engine.zoom([0, 50]);
  await wait();
  expect(page.series['replicas/web'].at(-1)).not.toBe(replicas);
  expect(page.present).toMatchObject({ time: [845], 'replicas/web': [replicas] });
});

test('acting in the past drops the user’s later actions, keeps the scripted ones, and starts a new future', async () => {
  const { engine, page } = open(300);
  engine.act([{ scale: { app: 'api', replicas: 5 } }]);
  engine.seek(100);
  const { timeline } = engine.act([{ scale: { app: 'api', replicas: 1 } }]);
  await wait();
  expect(timeline.map(({ at }) => at)).toEqual([60, 100, 540]);
  expect([page.horizon, page.decisions.at(-1).time]).toEqual([100, 100]);
});

test('the next decision is the HPA’s first scale-up, 15 s after the load begins to rise', async () => {
  const { engine, page } = open();
  void engine.nextDecision();
  await wait();
  expect([page.view.time, page.decisions.at(-1).reason, page.playing]).toEqual([75, 'SuccessfulRescale', false]);
});

test.each([
  ['drops the script of that app', { app: 'web', to: 300 }, [30]],
  ['delays that script if it only lasts a while', { app: 'web', to: 300, for: '5m' }, [30, 330, 540]],
  ['leaves the script of another app', { app: 'api', to: 300 }, [30, 60, 540]],
])('a load that the user sets %s', (_, load, times) => {
  const { timeline } = open(30).engine.act([{ load }]);
  expect(timeline.map(({ at }) => at)).toEqual(times);
});

test.each([
  [{ uncordon: { pool: 'default-pool' } }, 0],
  [{ scale: { app: 'api', replicas: 2 } }, 0],
  [{ taint: { pool: 'default-pool', key: 'a', remove: true } }, 0],
  [{ app: { name: 'web', leak: null } }, 0],
  [{ patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch: { spec: { maxReplicas: 40 } } } }, 0],
  [{ killPod: { app: 'gone' } }, 1],
  [{ recover: { fault: 'stockout' } }, 1],
])('%j does nothing, says so, and is not recorded', (change, refusals) => {
  const { engine } = open(100);
  const hash = engine.runHash();
  const { timeline, refused } = engine.act([change]);
  expect([timeline, refused.length, engine.runHash()]).toEqual([null, refusals, hash]);
});

test('setting the same load again is an action only while it overrides the script or ends a spike', () => {
  const { engine } = open(30);
  const isRecorded = (load = {}) => engine.act([{ load: { app: 'web', to: 110, ...load } }]).timeline !== null;
  expect([isRecorded(), isRecorded(), isRecorded({ for: '1m' })]).toEqual([true, false, false]);
  expect([isRecorded({ to: 300, for: '1m' }), isRecorded({ to: 300 })]).toEqual([true, true]);
});

test('applying a manifest again is an action if it resets the replicas', () => {
  const { engine } = open(300);
  expect(engine.act([{ apply: scenario.manifests[0] }]).timeline).toHaveLength(3);
});

test('without a next decision the run stays where it is, and a restart forgets how far it ran', async () => {
  const { engine, page } = open();
  engine.load({ ...scenario, timeline: [], apps: {}, manifests: [] }, 20);
  const waited = engine.nextDecision();
  await wait(5000);
  expect([await waited, page.view.time, page.horizon]).toEqual([{ seconds: 86_400, decided: false }, 20, 20]);
  engine.restart();
  await wait();
  expect([page.view.time, page.horizon]).toEqual([0, 0]);
});

test('checkpoints stay within their number, and evenly spread', () => {
  const run = new RewindableRun(scenario);
  for (let time = 10; time <= 4000; time += 10) {
    run.advance(time);
    run.checkpoints.add(run.world);
  }
  const distances = Array.from({ length: 4000 }, (_, time) => time - run.checkpoints.latestAt(time).skeleton.time);
  expect(run.checkpoints.count).toBe(MAX_CHECKPOINTS);
  expect(Math.max(...distances)).toBeLessThan((3 * 4000) / MAX_CHECKPOINTS);
});

test('a chart gets a few hundred points with both ends, and every point of a short range', () => {
  const time = Array.from({ length: 2000 }, (_, index) => index * 5);
  const whole = thinSeries({ time, nodes: time }, null);
  expect([whole.time.length < 500, whole.time[0], whole.time.at(-1), whole.nodes]).toEqual([true, 0, 9995, whole.time]);
  expect(thinSeries({ time }, [12, 28]).time).toEqual([10, 15, 20, 25, 30]);
});
