import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measureTotals } from '../../src/engine/views/totals';
import { asScenario } from '../support/as-scenario';
import { NAMED_SYSTEMS, randomChain } from '../support/oracle-systems';
import { propertyOptions } from '../support/random-scenarios';
import { simulateRequests } from '../support/request-simulation';
import { Run } from '../support/run';

function expectAgreement(system, { timeline = [], loadFactor, seconds } = {}) {
  const oracle = simulateRequests(system, { loadFactor, seconds });
  const run = new Run(asScenario(system, timeline)).to(60);
  expect(Math.abs(measureTotals(run.world).servedPercent - oracle.outsideServedPercent)).toBeLessThanOrEqual(2);
  for (const [name, { servedPercent, latencyMs }] of Object.entries(oracle.services)) {
    expect(Math.abs(run.value(`servedPercent/${name}`) - servedPercent), name).toBeLessThanOrEqual(2);
    expect(Math.abs(run.value(`latencyMs/${name}`) / latencyMs - 1), name).toBeLessThanOrEqual(0.25);
  }
  return oracle.outsideServedPercent;
}

test.each(Object.entries(NAMED_SYSTEMS))('agrees with a simulation of each request: %s', (_name, system) => {
  expectAgreement(system);
});

test('agrees that two calls in a row wait together', () => {
  const web = { pods: 1, load: 4.2, waitMs: 100, calls: [{ to: 'api', perRequest: 2 }] };
  const system = { apps: { web, api: { pods: 1, waitMs: 350, concurrency: 4 } } };
  const { latencyMs } = simulateRequests(system, { seconds: 4000 }).services.web;
  expect(Math.abs(new Run(asScenario(system)).value('latencyMs/web') / latencyMs - 1)).toBeLessThan(0.15);
});

test('agrees that callers with few places keep a queue short', () => {
  const web = { pods: 3, load: 100, cpuMs: 4, waitMs: 10, concurrency: 3, calls: [{ to: 'api', perRequest: 0.5 }] };
  const api = { pods: 3, cpuMs: 4, waitMs: 27, concurrency: 2, calls: [{ to: 'db' }] };
  expectAgreement({ apps: { web, api }, backends: { db: { maxRps: 80, latencyMs: 50 } } });
});

test.each([
  ['slow requests give up below capacity', { pods: 4, load: 3, waitMs: 1000, concurrency: 1 }, 3000],
  [
    'a model server at its capacity loses a few',
    { pods: 2, load: 15.8, cpuMs: 20, waitMs: 2000, concurrency: 16 },
    1000,
  ],
  ['places that wait for one thread serve fewer', { pods: 1, load: 120, cpuMs: 10, waitMs: 30, concurrency: 4 }, 100],
  ['many places lengthen the wait for one thread', { pods: 1, load: 130, cpuMs: 10, concurrency: 200 }, 400],
])('agrees that %s', (_name, web, seconds) => {
  expect(expectAgreement({ apps: { web } }, { seconds })).toBeLessThan(99);
});

test('agrees on random chains', () => {
  fc.assert(
    fc.property(randomChain, (system) => void expectAgreement(system)),
    propertyOptions(12),
  );
});

test('agrees that a spike leaves a storm behind only with retries', () => {
  const servedAfterSpike = (retries) => {
    const web = { pods: 1, load: 60, waitMs: 5, calls: [{ to: 'api', timeoutMs: 500, retries }] };
    return expectAgreement(
      { apps: { web, api: { pods: 1, waitMs: 40, concurrency: 4 } } },
      {
        timeline: [{ at: 5, load: { app: 'web', to: 180, for: 10 } }],
        loadFactor: (second) => (second >= 5 && second < 15 ? 3 : 1),
      },
    );
  };
  expect([servedAfterSpike(0), servedAfterSpike(2)]).toEqual([100, 0]);
});
