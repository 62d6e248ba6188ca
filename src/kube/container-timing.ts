import { hookSeconds, isDelayOnly, PROBE_DEFAULTS, type Probe } from './objects/lifecycle';
import { DEFAULT_GRACE_SECONDS, type Container, type PodSpec } from './objects/pod';

// The times at which the kubelet marks a container Ready, kills it, or finishes stopping it. A probe runs at its
// initial delay and then once a period. It fails until the app has started, and passes from then on.

const periodOf = (probe: Probe): number => probe.periodSeconds || PROBE_DEFAULTS.periodSeconds;

/** The kubelet probes nothing until the postStart hook has ended. */
const firstProbeAt = (probe: Probe, { lifecycle }: Container): number =>
  Math.max(probe.initialDelaySeconds ?? 0, hookSeconds(lifecycle?.postStart));

const firstPassAt = (probe: Probe, firstAt: number, startupSeconds: number): number =>
  firstAt + Math.max(0, Math.ceil((startupSeconds - firstAt) / periodOf(probe))) * periodOf(probe);

/** Seconds from the container's start until the kubelet counts it as started. */
export function startedAfter(container: Container, startupSeconds: number): number {
  const { startupProbe: probe, lifecycle } = container;
  return probe ? firstPassAt(probe, firstProbeAt(probe, container), startupSeconds) : hookSeconds(lifecycle?.postStart);
}

/** Seconds from the container's start until it is Ready, if no probe kills it first. */
export function readyAfter(container: Container, startupSeconds: number): number {
  const started = startedAfter(container, startupSeconds);
  const { readinessProbe: probe } = container;
  if (!probe) return Math.max(started, startupSeconds);
  // The kubelet runs the readiness probe at once when the startup probe has passed.
  const firstAt = Math.max(started, firstProbeAt(probe, container));
  const passes = probe.successThreshold || PROBE_DEFAULTS.successThreshold;
  return firstPassAt(probe, firstAt, startupSeconds) + (passes - 1) * periodOf(probe);
}

export interface StartupDeadline {
  probe: 'startupProbe' | 'livenessProbe';
  periodSeconds: number;
  failureThreshold: number;
  /** From the container's start to the probe's last attempt. */
  seconds: number;
}

/** The probe that kills an app that starts too slowly. A liveness probe waits for a startup probe to pass. */
export function startupDeadline(container: Container): StartupDeadline | null {
  const name = container.startupProbe ? 'startupProbe' : 'livenessProbe';
  const probe = container[name];
  if (!probe || (name === 'startupProbe' && isDelayOnly(probe))) return null;
  const periodSeconds = periodOf(probe);
  const failureThreshold = probe.failureThreshold || PROBE_DEFAULTS.failureThreshold;
  const seconds = firstProbeAt(probe, container) + (failureThreshold - 1) * periodSeconds;
  return { probe: name, periodSeconds, failureThreshold, seconds };
}

export const gracePeriodOf = (spec: PodSpec): number => spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS;

export const preStopSeconds = ({ lifecycle }: Container): number => hookSeconds(lifecycle?.preStop);

/** The minimum time between the stop signal and the kill, however long the hook took. */
const LEAST_SHUTDOWN_SECONDS = 2;

/** Seconds until the container is gone: its preStop hook and then its shutdown, which share the grace period. */
export function stoppedAfter(container: Container, shutdownSeconds: number, graceSeconds: number): number {
  const hook = Math.min(preStopSeconds(container), graceSeconds);
  return hook + Math.min(shutdownSeconds, Math.max(graceSeconds - hook, hook > 0 ? LEAST_SHUTDOWN_SECONDS : 0));
}
