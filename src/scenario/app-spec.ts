import { HOUR, toSeconds } from '../kube/duration';
import {
  appNameField,
  countField,
  durationField,
  nameField,
  oneOf,
  periodField,
  positiveField,
  positiveQuantityField,
  positiveReplicasField,
  quantityField,
  rateField,
  shareField,
  shortNameField,
  switchField,
  textField,
} from '../kube/schema/fields';
import { expecting } from '../kube/schema/issues';
import { LIMITS } from '../kube/schema/limits';
import { broken, overLimit } from '../kube/schema/problem';
import { minAboveMax, ruled, type Report } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';

function checkRange({ min, max }: { min: number; max: number }, report: Report): void {
  if (min > max) report(minAboveMax(min, max), 'min');
}

export const DEFAULT_PEAK_SECONDS = 14 * HOUR;

const wave = ruled(z.strictObject({ min: rateField, max: rateField, period: periodField }), checkRange);
const daily = ruled(z.strictObject({ min: rateField, max: rateField, peakAt: durationField.optional() }), checkRange);

const pointsLoad = ruled(
  z.strictObject({ points: z.array(z.tuple([durationField, rateField])).min(1), repeat: switchField.optional() }),
  ({ points, repeat }, report) => {
    const times = points.map(([time]) => toSeconds(time));
    const backwards = times.findIndex((time, index) => time < (times[index - 1] ?? 0));
    if (points.length > LIMITS.listItems) report(overLimit('listItems'), 'points');
    else if (backwards >= 0) report(broken('pointsInOrder'), 'points', backwards);
    else if (repeat && (times.at(-1) ?? 0) < 1) report(broken('repeatNeedsLength'), 'repeat');
  },
);

/** Requests (or messages) per second over time. */
export const loadField = z.union(
  [
    rateField,
    // Starts at `min` at the moment it is set.
    z.strictObject({ wave }),
    // Follows the clock, on which 0:00 is midnight; `peakAt` defaults to 14h.
    z.strictObject({ daily }),
    // Straight lines between [time, rate] pairs, timed from the moment it is set.
    pointsLoad,
  ],
  expecting('load'),
);
export type Load = z.infer<typeof loadField>;

export const METRIC_SOURCES = ['load', 'loadPerPod', 'backlog', 'latency', 'inFlight'] as const;
export type MetricSource = (typeof METRIC_SOURCES)[number];

/** A figure of the app by its name, or values of its own. */
const metricField = z.union(
  [oneOf(METRIC_SOURCES) as z.ZodType as z.ZodType<MetricSource>, ...loadField.options],
  expecting('metric'),
);

const MOST_RETRIES = 100;
const retriesField = z.int().min(0).max(MOST_RETRIES);

const callSchema = z.strictObject({
  /** An app, such as `api` or `shop/api`, or a backend. */
  to: appNameField,
  /** Calls for each request, made one after another. By default 1, and 0.1 is a call for every tenth request. */
  perRequest: rateField.optional(),
  /** Further attempts after a failure or a timeout, made at once. */
  retries: retriesField.optional(),
  /** For each attempt, by default none. The callee still works on a call that has timed out. */
  timeout: ruled(durationField, (value, report) => {
    if (toSeconds(value) === 0) report(broken('positive'));
  }).optional(),
  /** Its failure does not fail the request. The request still waits for it. */
  optional: switchField.optional(),
  /** How many of a backend's connections each Ready pod holds. */
  connections: countField.optional(),
});

/** Something outside the cluster that apps call. It never scales. */
export const backendSpecSchema = z
  .strictObject({
    /** Its capacity, by default unlimited. It queues as `maxRps × latency` servers do. */
    maxRps: rateField,
    /**
     * By default unlimited. The oldest pods get theirs first, and a pod that does not get all of its own fails its
     * calls to the backend.
     */
    maxConnections: countField,
    /** The time of a call that does not have to queue. By default `0s`. */
    latency: durationField,
  })
  .partial();
export type BackendSpec = z.infer<typeof backendSpecSchema>;

export const appSpecSchema = z
  .strictObject({
    /** The container that takes the load, which the other fields describe. By default the likeliest one. */
    container: shortNameField,
    /** Requests or messages per second, shared evenly by the Ready pods: a number or a shape. */
    load: loadField,
    /** Seeded jitter on the load, such as `5%` or `0.05`. */
    noise: shareField,
    /** CPU time, so 100 requests a second at `10ms` use 1000m. `10m` is read as `10ms`, except for a queue worker. */
    cpuPerRequest: durationField,
    /** Time that a request takes without using CPU. */
    waitPerRequest: durationField,
    /** Requests that one pod works on at once. By default any number. */
    concurrency: positiveField,
    /** The most CPU that one pod can use, such as `1` for one thread. By default its limit. */
    maxCpu: positiveQuantityField,
    /** How long a client stays with its pod. By default load is even at once. */
    connectionAge: durationField,
    /** How often an outside client tries a failed request again, up to 100. */
    retries: retriesField,
    /** What it calls for each request. */
    calls: z.array(callSchema),
    /** CPU that a pod uses with no load. */
    idleCpu: quantityField,
    /** Memory that a pod uses with no load. */
    memory: quantityField,
    /** Extra memory for each request per second that a pod serves. */
    memoryPerRequest: quantityField,
    /** Memory lost per minute since the container started. */
    leak: quantityField,
    /** From container start until it answers. Its probes decide when it is then Ready. */
    startup: durationField,
    /** Extra CPU that a new container uses during `warmup`. */
    startupCpu: quantityField,
    /** By default `startup`. */
    warmup: durationField,
    /** From the stop signal to exit, by default `5s`. The grace period cuts it short. */
    shutdown: durationField,
    /** How long a Job's pod works. By default `5m`. */
    runtime: periodField,
    /** A queue worker keeps unserved load as a backlog. */
    queue: switchField,
    /** Of a queue worker's topic. Each is read by one pod, so further pods sit idle. */
    partitions: positiveReplicasField,
    /**
     * What each custom or external metric name reads: `load`, `loadPerPod`, `backlog`, `latency` (the p95 in ms),
     * `inFlight`, or a load shape, which a Pods metric divides among the Ready pods. By default a queue worker's
     * backlog, and else the load.
     */
    metrics: z.record(textField, metricField),
    /** What a metric reads for each request per second, by name. A backlog adds the messages that wait. */
    metricPerRps: z.record(textField, z.number().min(0)),
    /** A pool or node for each initial pod. A shorter list repeats. */
    startOn: z.array(nameField),
    /** `{ idleCpu, memory }` of the other containers, by name. */
    containers: z.record(shortNameField, z.strictObject({ idleCpu: quantityField, memory: quantityField }).partial()),
    /** `[low, high]` for the values that agree with the measurements. They do not change a run. */
    fitted: z
      .strictObject({
        cpuPerRequest: z.tuple([durationField, durationField]),
        idleCpu: z.tuple([quantityField, quantityField]),
        memory: z.tuple([quantityField, quantityField]),
        /** The app changed then, and its CPU figures are those of the measurements that follow. */
        since: durationField,
      })
      .partial(),
    /** The values that Scalescope assumed. A field counts as assumed as long as it has this value. */
    assumed: z
      .strictObject({ load: rateField, cpuPerRequest: durationField, idleCpu: quantityField, memory: quantityField })
      .partial(),
  })
  .partial();
export type AppSpec = z.infer<typeof appSpecSchema>;
