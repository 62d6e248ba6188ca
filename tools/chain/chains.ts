import type { OracleApp, OracleCall } from '../../tests/support/request-simulation';

export const WARMUP_SECONDS = 40;
export const MEASURED_SECONDS = 240;
export const SPIKE = { from: 5, seconds: 15, factor: 3 };

export interface Chain {
  load: number;
  /** The load is tripled for a while during the warm-up. */
  spikes?: true;
  web?: Partial<OracleApp>;
  api?: Partial<OracleApp>;
  db?: Partial<OracleApp>;
  toApi?: Omit<OracleCall, 'to'>;
  toDb?: Omit<OracleCall, 'to'>;
}

/** Its capacity is 10 requests a second. */
const SMALL_DB = { concurrency: 2 };

export const CHAINS: Record<string, Chain> = {
  'Room everywhere': { load: 8 },
  'db 80% busy': { load: 8, db: SMALL_DB },
  'Two calls to api each': { load: 4, toApi: { perRequest: 2 }, api: { concurrency: 4 } },
  'web over its concurrency': { load: 12, web: { concurrency: 4 } },
  'The same, and clients retry twice': { load: 12, web: { concurrency: 4, retries: 2 } },
  'A full db fills its callers': { load: 14, web: { concurrency: 16 }, api: { concurrency: 8 }, db: SMALL_DB },
  'An optional call to a full db': { load: 14, toDb: { optional: true, timeoutMs: 500 }, db: SMALL_DB },
  'After a spike, no retries': { load: 6, spikes: true, toDb: { timeoutMs: 1000 }, db: SMALL_DB },
  'After a spike, two retries': { load: 6, spikes: true, toDb: { timeoutMs: 1000, retries: 2 }, db: SMALL_DB },
};

export const appsOf = ({ web, api, db, toApi, toDb }: Chain): Record<'web' | 'api' | 'db', OracleApp> => ({
  web: { pods: 1, waitMs: 100, calls: [{ to: 'api', ...toApi }], ...web },
  api: { pods: 1, waitMs: 150, calls: [{ to: 'db', ...toDb }], ...api },
  db: { pods: 1, waitMs: 200, ...db },
});

export interface Outcome {
  /** Outside requests per second, as they really arrived. */
  load: number;
  servedPercent: number;
  p95Ms: number;
  /** The 95th percentile of how late the load generator's timers were. On a busy machine, the servers' are as late. */
  lateMs: number;
}
