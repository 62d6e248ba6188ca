import { handlerOf, PROBE_DEFAULTS } from '../../kube/objects/lifecycle';
import { hashText } from '../base/random';
import { isAlive, servingContainerOf, singleOut } from '../cluster/meters';
import { after, podEvent, podKey } from '../cluster/pods';
import type { Pod, Workload, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import type { OverloadEvidence, RunningProbe } from './evidence';

// A probe waits in the same queue as the pod's requests, and fails if that takes longer than its timeout. Probes are
// run only from the moment that one would fail until one passes.

const PROBES = ['readinessProbe', 'livenessProbe'] as const;

function settingsOf({ meter }: Pod, name: RunningProbe): typeof PROBE_DEFAULTS | null {
  const probe = servingContainerOf(meter.cohort)?.[name];
  // The kernel accepts a connection for a busy process, and a look at a file does not involve it.
  if (!probe || handlerOf(probe) !== 'httpGet') return null;
  return {
    timeoutSeconds: probe.timeoutSeconds || PROBE_DEFAULTS.timeoutSeconds,
    periodSeconds: probe.periodSeconds || PROBE_DEFAULTS.periodSeconds,
    successThreshold: probe.successThreshold || PROBE_DEFAULTS.successThreshold,
    failureThreshold: probe.failureThreshold || PROBE_DEFAULTS.failureThreshold,
  };
}

function waitOn({ meter, workload: { traffic } }: Pod): number {
  if (traffic.service) return meter.waitSeconds;
  return meter.servedRps < meter.rps ? traffic.longestWaitSeconds : 0;
}

function setFailures({ meter }: Pod, name: RunningProbe, count: number | undefined): void {
  const failures = { ...meter.probeFailures, [name]: count };
  meter.probeFailures = PROBES.some((each) => failures[each] !== undefined) ? failures : null;
}

function hasProbes({ traffic }: Workload): boolean {
  for (const cohort of traffic.cohorts) if (PROBES.some((name) => servingContainerOf(cohort)?.[name])) return true;
  return false;
}

function startProbing(world: World, pod: Pod, name: RunningProbe): boolean {
  const probe = settingsOf(pod, name);
  if (!probe || waitOn(pod) <= probe.timeoutSeconds || pod.meter.probeFailures?.[name] !== undefined) return false;
  singleOut(pod, world.time);
  setFailures(pod, name, 0);
  // Each pod is probed at its own moment of the period.
  const { periodSeconds } = probe;
  const nextProbe = periodSeconds - ((world.time + hashText(pod.name)) % periodSeconds);
  const delay =
    (pod.warm ? 0 : (servingContainerOf(pod.meter.cohort)?.[name]?.initialDelaySeconds ?? 0)) + (pod.runningSince ?? 0);
  after(world, Math.max(nextProbe, delay - world.time), pod, name);
  return true;
}

/** Returns whether any pod has come under doubt. */
export function watchOverloadedPods(world: World): boolean {
  let hasStarted = false;
  for (const workload of world.workloads.values()) {
    // No timeout is shorter than the default.
    if (workload.traffic.longestWaitSeconds <= PROBE_DEFAULTS.timeoutSeconds || !hasProbes(workload)) continue;
    for (const pod of workload.pods) {
      if (!pod.ready || pod.deletedAt !== null || !isAlive(pod)) continue;
      for (const name of PROBES) if (startProbing(world, pod, name)) hasStarted = true;
    }
  }
  return hasStarted;
}

export function describeOverload(world: World, pod: Pod, probe: RunningProbe): OverloadEvidence | null {
  const [settings, container] = [settingsOf(pod, probe), servingContainerOf(pod.meter.cohort)];
  if (!settings || !container) return null;
  const { timeoutSeconds, failureThreshold } = settings;
  return {
    kind: 'world.probe-overload',
    target: { kind: pod.workload.manifest.kind, app: pod.workload.app },
    pod: podKey(pod),
    container: container.name,
    probe,
    timeoutSeconds,
    failureThreshold,
    longestWaitSeconds: world.rules.requestTimeoutSeconds,
  };
}

/** The probe that keeps the pod from being Ready now, if an overload made it fail. */
export function failedUnderLoad(pod: Pod): RunningProbe | null {
  const { ready, runningSince, readyChangedAt, deletedAt, node, lastTermination } = pod;
  if (ready || deletedAt !== null || node?.trouble === 'down') return null;
  if (runningSince !== null && readyChangedAt > runningSince) return 'readinessProbe';
  return lastTermination?.cause === 'overload' ? 'livenessProbe' : null;
}

function reportFailure(world: World, pod: Pod, name: RunningProbe): void {
  const evidence = describeOverload(world, pod, name);
  if (!evidence) return;
  const message = `${name === 'readinessProbe' ? 'Readiness' : 'Liveness'} probe failed: context deadline exceeded`;
  recordEvent(world, podEvent(pod, 'Warning', 'Unhealthy', message));
  if (name === 'livenessProbe') {
    pod.workload.traffic.overloadKills++;
    const killing = `Container ${evidence.container} failed liveness probe, will be restarted`;
    recordEvent(world, podEvent(pod, 'Normal', 'Killing', killing));
  }
  const subject = { kind: 'workload', name: pod.workload.app } as const;
  recordDecision(
    world,
    { controller: 'Kubelet', subject, reason: 'Unhealthy', acted: true, evidence },
    `overload ${name}`,
  );
}

/** Runs the probe once. Returns whether it has now failed as often as its threshold. */
export function runProbe(world: World, pod: Pod, name: RunningProbe): boolean {
  const probe = settingsOf(pod, name);
  if (!probe || waitOn(pod) <= probe.timeoutSeconds) {
    setFailures(pod, name, undefined);
    return false;
  }
  const failures = (pod.meter.probeFailures?.[name] ?? 0) + 1;
  setFailures(pod, name, failures);
  if (failures < probe.failureThreshold) {
    after(world, probe.periodSeconds, pod, name);
    return false;
  }
  reportFailure(world, pod, name);
  if (name === 'readinessProbe') {
    // Without traffic it passes again.
    setFailures(pod, name, undefined);
    after(world, probe.periodSeconds * probe.successThreshold, pod, 'ready');
  }
  return true;
}
