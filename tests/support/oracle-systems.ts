import fc from 'fast-check';
import type { OracleSystem } from './request-simulation';

const between = (min: number, max: number): fc.Arbitrary<number> => fc.integer({ min, max });

export const NAMED_SYSTEMS: Record<string, OracleSystem> = {
  'one thread at 70%': { apps: { web: { pods: 2, load: 140, cpuMs: 10, concurrency: 1 } } },
  'one thread that waits': { apps: { web: { pods: 2, load: 120, cpuMs: 10, waitMs: 30 } } },
  'eight workers at 85%': { apps: { web: { pods: 1, load: 136, cpuMs: 2, waitMs: 48, concurrency: 8 } } },
  'eight workers at 150%': { apps: { web: { pods: 1, load: 240, cpuMs: 2, waitMs: 48, concurrency: 8 } } },
  'clients that retry an overload': { apps: { web: { pods: 1, load: 120, waitMs: 50, concurrency: 4, retries: 2 } } },
  'a chain with fan-out': {
    apps: {
      web: { pods: 2, load: 60, cpuMs: 5, waitMs: 10, concurrency: 8, calls: [{ to: 'api', perRequest: 2 }] },
      api: { pods: 2, cpuMs: 8, concurrency: 4, calls: [{ to: 'db', perRequest: 0.5 }] },
    },
    backends: { db: { maxRps: 100, latencyMs: 20 } },
  },
  'a full database that fills its callers': {
    apps: {
      web: { pods: 2, load: 160, waitMs: 5, concurrency: 16, calls: [{ to: 'api' }] },
      api: { pods: 2, cpuMs: 2, concurrency: 6, calls: [{ to: 'db' }] },
    },
    backends: { db: { maxRps: 100, latencyMs: 20 } },
  },
  'a full database with fan-out': {
    apps: { web: { pods: 2, load: 80, waitMs: 5, calls: [{ to: 'db', perRequest: 2 }] } },
    backends: { db: { maxRps: 100, latencyMs: 20 } },
  },
  'an optional call that times out': {
    apps: {
      web: { pods: 2, load: 80, cpuMs: 4, concurrency: 20, calls: [{ to: 'ads', optional: true, timeoutMs: 200 }] },
      ads: { pods: 1, cpuMs: 20 },
    },
  },
  'a timeout in the tail': {
    apps: {
      web: { pods: 1, load: 100, waitMs: 5, calls: [{ to: 'api', timeoutMs: 50 }] },
      api: { pods: 2, cpuMs: 10 },
    },
  },
  'retries that hide the tail': {
    apps: {
      web: { pods: 1, load: 100, waitMs: 5, calls: [{ to: 'api', timeoutMs: 40, retries: 1 }] },
      api: { pods: 6, cpuMs: 12 },
    },
  },
  'retries into an overload': {
    apps: {
      web: { pods: 1, load: 130, waitMs: 5, calls: [{ to: 'api', retries: 2 }] },
      api: { pods: 1, waitMs: 40, concurrency: 4 },
    },
  },
};

/** A chain of two apps and a backend. Each is well within its capacity, or one is well over it. */
export const randomChain: fc.Arbitrary<OracleSystem> = fc
  .record({
    full: fc.constantFrom(null, null, 'web', 'api', 'db'),
    perRequest: fc.constantFrom(0.5, 1, 2),
    retries: between(0, 2),
    pods: between(1, 3),
    cpuMs: between(0, 4),
    waitMs: between(20, 80),
    room: between(140, 300),
    shortage: between(50, 75),
  })
  .map(({ full, perRequest, retries, pods, cpuMs, waitMs, room, shortage }) => {
    const load = 100;
    const factor = (name: string): number => (full === name ? shortage : room) / 100;
    const places = (name: string, rate: number, ms: number): number => Math.ceil((factor(name) * rate * ms) / 1000);
    const apiMs = cpuMs + waitMs + 50;
    const webMs = cpuMs + 10 + perRequest * apiMs;
    const api = { pods, cpuMs, waitMs, concurrency: places('api', (load * perRequest) / pods, apiMs) };
    const web = { pods, load, cpuMs, waitMs: 10, retries, concurrency: places('web', load / pods, webMs) };
    return {
      apps: { web: { ...web, calls: [{ to: 'api', perRequest }] }, api: { ...api, calls: [{ to: 'db', retries }] } },
      backends: { db: { maxRps: 20 * places('db', load * perRequest, 50), latencyMs: 50 } },
    };
  });
