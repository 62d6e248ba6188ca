import { HOUR, toSeconds } from '../kube/duration';
import {
  durationField,
  nameField,
  periodField,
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

export const METRIC_SOURCES = ['load', 'loadPerPod', 'backlog', 'latency'] as const;
export type MetricSource = (typeof METRIC_SOURCES)[number];

export const appSpecSchema = z
  .strictObject({
    /** The container that takes the load, which the fields below describe. By default the likeliest one. */
    container: shortNameField,
    load: loadField,
    noise: shareField,
    cpuPerRequest: durationField,
    idleCpu: quantityField,
    memory: quantityField,
    /** Extra memory for each request per second that a pod serves. */
    memoryPerRequest: quantityField,
    /** Memory lost per minute since the container started. */
    leak: quantityField,
    /** From container start until it answers. Its probes decide when it is then Ready. */
    startup: durationField,
    /** Extra CPU that a new container burns during `warmup`. */
    startupCpu: quantityField,
    /** Defaults to `startup`. */
    warmup: durationField,
    /** From the stop signal to exit; the grace period cuts it short. */
    shutdown: durationField,
    /** How long a Job's pod works. */
    runtime: periodField,
    /** A queue worker keeps unserved load as a backlog. */
    queue: switchField,
    /** Of a queue worker's topic. Each is read by one pod, so further pods sit idle. */
    partitions: positiveReplicasField,
    /** What each custom or external metric name reads. By default the backlog of a queue worker, else the load. */
    metrics: z.record(textField, z.enum(METRIC_SOURCES)),
    /** What a metric reads for each request per second. A backlog adds the messages that wait. */
    metricPerRps: z.record(textField, z.number().min(0)),
    startOn: z.array(nameField),
    containers: z.record(shortNameField, z.strictObject({ idleCpu: quantityField, memory: quantityField }).partial()),
    /** The values that Scalescope assumed. A field counts as assumed as long as it has this value. */
    assumed: z
      .strictObject({ load: rateField, cpuPerRequest: durationField, idleCpu: quantityField, memory: quantityField })
      .partial(),
  })
  .partial();
export type AppSpec = z.infer<typeof appSpecSchema>;
