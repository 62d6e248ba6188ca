// A request-by-request simulation of apps that call each other. It shares no code and no formula with the engine.

export interface OracleCall {
  to: string;
  perRequest?: number;
  retries?: number;
  timeoutMs?: number;
  optional?: boolean;
}

/** Each pod has one core. */
export interface OracleApp {
  pods: number;
  load?: number;
  cpuMs?: number;
  waitMs?: number;
  concurrency?: number;
  retries?: number;
  calls?: OracleCall[];
}

export interface OracleSystem {
  apps: Record<string, OracleApp>;
  backends?: Record<string, { maxRps: number; latencyMs: number }>;
}

export interface Measured {
  /** Attempts per second, the share of them that succeeded, and the 95th percentile of those that were answered. */
  load: number;
  servedPercent: number;
  latencyMs: number;
}

type Done = (succeeded: boolean) => void;

const PATIENCE_MS = 2000;

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Things to do, the latest first. */
class Agenda {
  now = 0;
  private readonly events: { at: number; run: () => void }[] = [];

  after(ms: number, run: () => void): void {
    const at = this.now + ms;
    this.events.splice(this.events.findLastIndex((event) => event.at > at) + 1, 0, { at, run });
  }

  runUntil(end: number): void {
    for (let event; (event = this.events.pop()) && event.at <= end;) {
      this.now = event.at;
      event.run();
    }
  }
}

/** Servers with a first-come, first-served queue. */
class Servers {
  private readonly waiting: { start: (() => void) | null }[] = [];

  constructor(
    private readonly agenda: Agenda,
    private free: number,
  ) {}

  take(start: () => void, patienceMs = Infinity, giveUp = (): void => {}): void {
    if (this.free > 0) {
      this.free--;
      return start();
    }
    const entry: { start: (() => void) | null } = { start };
    this.waiting.push(entry);
    if (patienceMs === Infinity) return;
    this.agenda.after(patienceMs, () => {
      if (!entry.start) return;
      entry.start = null;
      giveUp();
    });
  }

  release(): void {
    for (let next; (next = this.waiting.shift());) {
      const { start } = next;
      next.start = null;
      if (start) return start();
    }
    this.free++;
  }
}

/** `loadFactor` scales every outside load by the second. Only what arrives in the last `seconds` is measured. */
export function simulateRequests(
  { apps, backends = {} }: OracleSystem,
  { seed = 1, warmupSeconds = 30, seconds = 100, loadFactor = (_second: number): number => 1 } = {},
): { outsideServedPercent: number; services: Record<string, Measured> } {
  const [agenda, random] = [new Agenda(), seededRandom(seed)];
  const exponential = (mean: number): number => -mean * Math.log(1 - random());
  const isMeasured = (): boolean => agenda.now >= warmupSeconds * 1000 && agenda.now < (warmupSeconds + seconds) * 1000;
  const services = new Map(
    [
      ...Object.entries(apps),
      ...Object.entries(backends).map(([name, { maxRps, latencyMs }]): [string, OracleApp] => [
        name,
        { pods: 1, waitMs: latencyMs, concurrency: Math.round((maxRps * latencyMs) / 1000) },
      ]),
    ].map(([name, app]) => {
      const pods = Array.from({ length: app.pods }, () => ({
        places: new Servers(agenda, app.concurrency ?? Infinity),
        core: new Servers(agenda, 1),
      }));
      return [name, { app, pods, arrived: 0, served: 0, times: [] as number[] }];
    }),
  );

  function attempt({ to, retries = 0, timeoutMs }: OracleCall, done: Done): void {
    let isOver = false;
    const end: Done = (succeeded) => {
      if (isOver) return;
      isOver = true;
      if (succeeded || retries === 0) done(succeeded);
      else attempt({ to, retries: retries - 1, timeoutMs }, done);
    };
    if (timeoutMs) agenda.after(timeoutMs, () => end(false));
    request(to, end);
  }

  function callInTurn([call, ...rest]: OracleCall[], soFar: boolean, done: Done): void {
    if (!call) return done(soFar);
    attempt(call, (succeeded) => callInTurn(rest, soFar && (succeeded || call.optional === true), done));
  }

  function request(name: string, done: Done): void {
    const service = services.get(name);
    if (!service) throw new Error(`No ${name}`);
    const { cpuMs = 0, waitMs = 0, concurrency, calls = [] } = service.app;
    const [arrivedAt, counts] = [agenda.now, isMeasured()];
    if (counts) service.arrived++;
    const pod = service.pods[Math.floor(random() * service.pods.length)];
    if (!pod) return done(false);
    const finish: Done = (succeeded) => {
      if (counts) service.times.push(agenda.now - arrivedAt);
      if (counts && succeeded) service.served++;
      pod.places.release();
      done(succeeded);
    };
    const wait = (): void => {
      const made = calls.flatMap((call) => Array(Math.floor((call.perRequest ?? 1) + random())).fill(call));
      // Real timers are not exact. Exact ones would keep a full queue in step with its own timeouts.
      agenda.after(waitMs * (0.9 + 0.2 * random()), () => callInTurn(made, true, finish));
    };
    const compute = (): void =>
      agenda.after(exponential(cpuMs), () => {
        pod.core.release();
        wait();
      });
    const giveUp = (): void => done(false);
    const begin = (): void =>
      cpuMs > 0 ? pod.core.take(compute, concurrency ? Infinity : PATIENCE_MS, giveUp) : wait();
    pod.places.take(begin, PATIENCE_MS, giveUp);
  }

  const outside = { made: 0, served: 0 };
  for (const [to, { load = 0, retries }] of Object.entries(apps)) {
    const arrive = (): void => {
      const counts = isMeasured();
      if (counts) outside.made++;
      attempt({ to, retries }, (succeeded) => void (outside.served += Number(counts && succeeded)));
      agenda.after(exponential(1000 / (load * loadFactor(agenda.now / 1000))), arrive);
    };
    if (load) arrive();
  }
  // Long enough for the measured requests to end.
  agenda.runUntil((warmupSeconds + seconds + 15) * 1000);
  const measured = [...services].map(([name, { arrived, served, times }]) => [
    name,
    {
      load: arrived / seconds,
      servedPercent: (100 * served) / arrived,
      latencyMs: Float64Array.from(times).toSorted()[Math.floor(0.95 * times.length)],
    },
  ]);
  return { outsideServedPercent: (100 * outside.served) / outside.made, services: Object.fromEntries(measured) };
}
