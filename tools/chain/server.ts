import { once } from 'node:events';
import { Agent, createServer, get, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OracleApp, OracleCall } from '../../tests/support/request-simulation';

const HOST = '127.0.0.1';
const PATIENCE_MS = 2000;
const agent = new Agent({ keepAlive: true });

/** Resolves to the status, or to 0 if the call timed out. */
function attempt(port: number, timeoutMs: number | undefined): Promise<number> {
  const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
  return new Promise((resolve) => {
    get({ host: HOST, port, agent, signal }, (response) => resolve(response.resume().statusCode ?? 0)).on('error', () =>
      resolve(0),
    );
  });
}

export async function callServer(port: number, { retries = 0, timeoutMs }: Omit<OracleCall, 'to'>): Promise<boolean> {
  for (let tries = 0; tries <= retries; tries++) if ((await attempt(port, timeoutMs)) === 200) return true;
  return false;
}

export interface RunningServer {
  server: Server;
  port: number;
  /** For each request that it worked on: when it arrived, and how long its answer took. */
  answers: { at: number; ms: number }[];
}

/** One pod: a fixed number of workers behind a queue, each of which waits and then calls the next server. */
export async function startServer(app: OracleApp, nextPort: number): Promise<RunningServer> {
  const { concurrency = Infinity, waitMs = 0, calls: [call] = [] } = app;
  const answers: RunningServer['answers'] = [];
  const waiting = new Set<() => void>();
  let busy = 0;

  const takeWorker = (): Promise<boolean> =>
    new Promise((resolve) => {
      const begin = (): void => resolve(Boolean(++busy));
      if (busy < concurrency) return begin();
      waiting.add(begin);
      setTimeout(() => waiting.delete(begin) && resolve(false), PATIENCE_MS);
    });

  async function answer(): Promise<number> {
    const at = performance.now();
    if (!(await takeWorker())) return 503;
    await sleep(waitMs);
    let succeeded = true;
    for (let made = 0; call && made < (call.perRequest ?? 1); made++)
      if (!(await callServer(nextPort, call)) && !call.optional) succeeded = false;
    busy--;
    const [next] = waiting;
    if (next && waiting.delete(next)) next();
    answers.push({ at, ms: performance.now() - at });
    return succeeded ? 200 : 502;
  }

  const server = createServer((_request, response) => void answer().then((status) => response.writeHead(status).end()));
  await once(server.listen(0, HOST), 'listening');
  return { server, port: (server.address() as AddressInfo).port, answers };
}
