import { z } from 'zod';
import { durationField, nameField, quantityField, rateField, shareField } from './fields';

/** Requests (or messages) per second over time. */
export const loadField = z.union([
  rateField,
  // Starts at `min` at the moment it is set.
  z.strictObject({ wave: z.strictObject({ min: rateField, max: rateField, period: durationField }) }),
  // Follows the clock, on which 0:00 is midnight; `peakAt` defaults to 14h.
  z.strictObject({ daily: z.strictObject({ min: rateField, max: rateField, peakAt: durationField.optional() }) }),
  // Straight lines between [time, rate] pairs, timed from the moment it is set.
  z.strictObject({ points: z.array(z.tuple([durationField, rateField])).min(1), repeat: z.boolean().optional() }),
]);
export type Load = z.infer<typeof loadField>;

export const METRIC_SOURCES = ['load', 'backlog', 'latency'] as const;
export type MetricSource = (typeof METRIC_SOURCES)[number];

export const appSpecSchema = z
  .strictObject({
    load: loadField,
    noise: shareField,
    cpuPerRequest: durationField,
    idleCpu: quantityField,
    memory: quantityField,
    /** Extra memory for each request per second that a pod serves. */
    memoryPerRequest: quantityField,
    /** Memory lost per minute since the container started. */
    leak: quantityField,
    /** From container start to Ready. */
    startup: durationField,
    /** Extra CPU that a new container burns during `warmup`. */
    startupCpu: quantityField,
    /** Defaults to `startup`. */
    warmup: durationField,
    /** From the stop signal to exit; the grace period cuts it short. */
    shutdown: durationField,
    /** How long a Job's pod works. */
    runtime: durationField,
    /** A queue worker keeps unserved load as a backlog. */
    queue: z.boolean(),
    /** What each custom or external metric name reads. By default the backlog of a queue worker, else the load. */
    metrics: z.record(z.string(), z.enum(METRIC_SOURCES)),
    startOn: z.array(nameField),
    containers: z.record(z.string(), z.strictObject({ idleCpu: quantityField, memory: quantityField }).partial()),
  })
  .partial();
export type AppSpec = z.infer<typeof appSpecSchema>;
