import { meanBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { fitCpu, fitMemory } from '../../src/analysis/fit/fit-usage';
import { pairSamples } from '../../src/analysis/fit/samples';
import { seededRandom } from '../support/request-simulation';
import { over, seededNoise, wave } from './support';

const FREE = { cpuLimit: Infinity, memoryLimit: Infinity, isStarting: () => false };
const samplesOf = (usedAt, loadAt = wave, minutes = 240) =>
  over(minutes, loadAt).map(([time, load]) => ({ time, load, pods: 4, used: usedAt(load, time) }));

/** Autoscaled, with noise in both series, slow drift, spikes, and bursts from new pods. */
function troubled(seed: number) {
  const [random, noise] = [seededRandom(seed), seededNoise(seed + 1000)];
  const [cost, idle] = [2 + 30 * random(), 10 + 90 * random()];
  const wanted: number[] = [];
  let drift = 0;
  const samples = over(360, wave).map(([time, load], index) => {
    const before = Math.max(...wanted.slice(-5), 3);
    wanted.push(Math.ceil(load / 25));
    const pods = Math.max(...wanted.slice(-5), 3);
    drift = 0.8 * drift + 0.012 * noise();
    const burst = index > 0 && pods > before ? 900 : 0;
    const spike = random() < 0.08 ? 2 + 3 * random() : 1;
    const used = (idle * pods + cost * load) * (1 + drift + 0.04 * noise()) * spike + burst;
    return { time, pods, used, load: load * (1 + 0.03 * noise()) };
  });
  return { cost, idle, fit: fitCpu(samples, FREE) };
}

test('on troubled data the figures are near the truth, and their ranges cover it', () => {
  const cases = Array.from({ length: 60 }, (_, seed) => troubled(seed + 1));
  const covers = ({ low, high }, truth: number) => Number(low <= truth && truth <= high);
  expect(cases.flatMap(({ fit }) => fit.doubt ?? fit.changedAt ?? [])).toEqual([]);
  expect(meanBy(cases, ({ fit, cost }) => Math.abs(fit.perRequest.value / cost - 1))).toBeLessThan(0.03);
  expect(meanBy(cases, ({ fit, cost }) => covers(fit.perRequest, cost))).toBeGreaterThanOrEqual(0.95);
  expect(meanBy(cases, ({ fit, idle }) => covers(fit.idle, idle))).toBeGreaterThanOrEqual(0.95);
  expect(meanBy(cases, ({ fit, cost }) => (fit.perRequest.high - fit.perRequest.low) / cost)).toBeLessThan(0.2);
});

const noise = seededNoise(7);
test.each([
  [
    'flat-load',
    samplesOf(
      (load) => 200 + 10 * load,
      () => 100 + 2 * noise(),
    ),
    FREE,
  ],
  ['over-limit', samplesOf((load) => 1000 * load), { ...FREE, cpuLimit: 500 }],
  ['few-points', samplesOf((load) => 200 + 10 * load, wave, 8), FREE],
  ['throttled', samplesOf((load) => Math.min(1000, 200 + 10 * load)), { ...FREE, cpuLimit: 250 }],
  ['scatter', samplesOf(() => 1000 + 200 * noise()), FREE],
  ['changed', samplesOf((load, time) => (200 + 10 * load) * (1 + Math.max(0, time - 10_000) / 12_000)), FREE],
  ['bent', samplesOf((load) => Math.min(1500, 200 + 10 * load)), FREE],
])('gives no number, as %s', (doubt, samples, facts) => {
  expect(fitCpu(samples, facts)).toMatchObject({ doubt, perRequest: null, idle: null });
});

test('jitter around a flat load gives no number if the load is read with as much noise', () => {
  const samples = samplesOf(
    (load) => 200 + 10 * load,
    () => 100 + 10 * noise(),
  );
  const noisy = samples.map((sample) => ({ ...sample, load: sample.load + 10 * noise() }));
  expect([fitCpu(samples, FREE).perRequest.value, fitCpu(noisy, FREE).perRequest]).toEqual([expect.closeTo(10), null]);
});

test('throttling at the peaks alone does not flatten the line', () => {
  const fit = fitCpu(
    samplesOf((load) => Math.min(1900, 200 + 10 * load)),
    { ...FREE, cpuLimit: 475 },
  );
  expect([fit.perRequest.value, fit.idle.value]).toEqual([expect.closeTo(10), expect.closeTo(50)]);
  expect(fit.counts.throttled).toBeGreaterThan(30);
});

test('the first third is held out if the load only varies at the end', () => {
  const fit = fitCpu(
    samplesOf(
      (load) => 200 + 10 * load,
      (time) => (time < 10_000 ? 50 : wave(time)),
    ),
    FREE,
  );
  expect([fit.heldOut, fit.perRequest.value]).toEqual([[0, 4800], expect.closeTo(10)]);
});

test('CPU that is a mean over five minutes is paired with the mean load', () => {
  const random = seededRandom(3);
  const load = over(360, () => 20 + 200 * random());
  const cpu = over(
    360,
    (time) => 200 + 10 * meanBy(load.slice(Math.max(0, time / 60 - 4), time / 60 + 1), ([, rate]) => rate),
    300,
  );
  expect(
    fitCpu(
      pairSamples(load, cpu, () => 4),
      FREE,
    ).perRequest.value,
  ).toBeCloseTo(10);
});

test.each([
  ['rises by half', [[7200, 15]]],
  ['falls by a third', [[7200, 6.7]]],
  ['rises by a sixth', [[9600, 11.7]]],
  ['doubles in the last hour', [[11_400, 20]]],
  [
    'changes twice',
    [
      [4200, 14],
      [9000, 20],
    ],
  ],
])('a cost that %s is fitted as it is now', (_, changes) => {
  const [[at, cost], jitter] = [changes.at(-1), seededNoise(11)];
  const costAt = (time: number) => changes.findLast(([from]) => from <= time)?.[1] ?? 10;
  const { changedAt, perRequest } = fitCpu(
    samplesOf((load, time) => (200 + costAt(time) * load) * (1 + 0.02 * jitter())),
    FREE,
  );
  expect(Math.abs(changedAt - at)).toBeLessThanOrEqual(120);
  expect([perRequest.low < cost, perRequest.high > cost]).toEqual([true, true]);
});

test('half an hour of other work is no change of cost', () => {
  const fit = fitCpu(
    samplesOf((load, time) => 200 + 10 * load + (time > 5000 && time < 6800 ? 2000 : 0)),
    FREE,
  );
  expect([fit.changedAt, fit.perRequest.value]).toEqual([null, expect.closeTo(10)]);
});

test('the range of memory reaches a short peak, but not a single reading or the limit', () => {
  const samples = samplesOf((_, time) => 4 * (time === 600 ? 5000 : time > 6000 && time < 6600 ? 1700 : 300));
  expect(fitMemory(samples, FREE).base).toEqual({ value: 300, low: 300, high: 1700 });
  expect(fitMemory(samples, { memoryLimit: 1000 }).base.high).toBe(950);
});

test.each([
  ['varies', wave],
  ['is not measured', () => 0],
])('memory that a deploy raised is taken at its new level, if the load %s', (_, loadAt) => {
  const samples = samplesOf((_load, time) => 4 * (time < 11_000 ? 300 : 700), loadAt);
  expect(fitMemory(samples, FREE)).toEqual({ base: { value: 700, low: 300, high: 700 }, perRequest: 0 });
});
