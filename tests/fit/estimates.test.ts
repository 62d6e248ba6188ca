import { meanBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { fitCpu } from '../../src/analysis/fit/fit-usage';
import { pairSamples } from '../../src/analysis/fit/samples';
import { seededRandom } from '../support/request-simulation';
import { over, seededNoise, wave } from './support';

const FREE = { cpuLimit: Infinity, isStarting: () => false };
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
  expect(cases.filter(({ fit }) => fit.doubt)).toEqual([]);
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
