import { expect, test } from 'vitest';
import { libraryScenario } from '../../../tests/support/run';
import { runHash } from '../run-hash';
import { advance, startRun } from '../simulation';
import { seriesOf } from '../views/sample';

function run(path, until, historyLimit) {
  const scenario = libraryScenario(path);
  const world = startRun(scenario, historyLimit);
  advance(world, scenario.timeline, until);
  return world;
}

test('a run of two hours has a point every 5 s, from 0 to its last second', () => {
  const { time, ...columns } = seriesOf(run('examples/flash-sale', 7203));
  expect(time).toEqual([...Array.from({ length: 1441 }, (_, index) => index * 5), 7203]);
  expect(new Set(Object.values(columns).map(({ length }) => length))).toEqual(new Set([time.length]));
});

test('a long run keeps its lists and series within bounds', () => {
  const world = run('examples/a-week', 2 * 86_400, 50);
  const { decisions, events, visibility, latest } = world.history;
  expect(world.history.decisionsMade).toBeGreaterThan(200);
  expect(Math.max(decisions.length, events.length, visibility.length, latest.size)).toBeLessThanOrEqual(50);
  expect(seriesOf(world).time.length).toBeLessThanOrEqual(2049);
});

test('a pool that comes and goes has no nodes before and after', () => {
  const series = seriesOf(run('examples/auto-provisioning', 2100));
  const made = series[Object.keys(series).find((name) => name.startsWith('nodes/nap-'))];
  expect([made[0], Math.max(...made) > 0, made.at(-1)]).toEqual([0, true, 0]);
});

test('the limit does not change a short run', () => {
  expect(runHash(run('examples/flash-sale', 900, 1000))).toBe(runHash(run('examples/flash-sale', 900, Infinity)));
});
