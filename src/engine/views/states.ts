import { gracePeriodOf, preStopSeconds } from '../../kube/container-timing';
import { runningContainers } from '../../kube/requests';
import { validatePod } from '../admission/admit';
import { evictionRefusal } from '../api/eviction';
import { describeWait } from '../cloud/node-lifecycle';
import { inspectNodeUpgrade } from '../cloud/upgrade-report';
import type { AppHealth, NodeChange, PodState } from '../cluster/evidence';
import { podKey, podSubject } from '../cluster/pods';
import type { Node, Pod, Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { describeOverload, failedUnderLoad } from '../kubelet/overload-probes';
import { findProbeFailure, secondsUntilReady } from '../kubelet/probes';
import { findBottleneck, findOtherBottleneck } from '../traffic/bottleneck';
import { withoutRetries } from '../traffic/retry-storm';
import { placed, projectQueue } from '../traffic/serving';
import { autoscalersByApp, podStatus } from './cluster-view';
import { jobHealthOf } from './job-states';
import { refusalOf } from '../cloud/instances';

// Findings about pods, nodes and apps that involve no autoscaler.

const finiteOrNull = (value: number): number | null => (value < Infinity ? value : null);

function podState(pod: Pod): { reason: string; state: PodState } {
  const { cpuMilli, memoryBytes, overheadCpuMilli, rps, cohort } = pod.meter;
  switch (podStatus(pod)) {
    case 'terminating': {
      const stuck = { state: 'stuck', keepsName: pod.workload.manifest.kind === 'StatefulSet' } as const;
      if (pod.node?.trouble === 'down') return { reason: 'Terminating', state: stuck };
      const { spec } = pod.shape;
      const hook = Math.max(...runningContainers(spec).map(preStopSeconds));
      return {
        reason: 'Terminating',
        state: { state: 'terminating', preStopSeconds: hook, graceSeconds: gracePeriodOf(spec) },
      };
    }
    case 'lost':
      return { reason: 'NodeLost', state: { state: 'lost' } };
    case 'crashing': {
      if (pod.lastTermination?.cause !== 'oom') return { reason: 'ContainersNotReady', state: { state: 'restarting' } };
      const limitBytes = finiteOrNull(cohort.memoryLimitBytes);
      return { reason: 'CrashLoopBackOff', state: { state: 'crashing', restarts: pod.restarts, limitBytes } };
    }
    case 'ready': {
      const { traffic } = pod.workload;
      const wantedCpuMilli = overheadCpuMilli + placed(pod.meter, traffic, rps) * traffic.behavior.cpuMilliPerRps;
      const cpuLimitMilli = finiteOrNull(cohort.cpuLimitMilli);
      const { cpuMilli: requestMilli, memoryBytes: requestBytes } = pod.shape.requests;
      const usage = { cpuMilli, wantedCpuMilli, cpuLimitMilli, memoryBytes, requestMilli, requestBytes };
      const atLimit =
        wantedCpuMilli > cohort.cpuLimitMilli && cohort.cpuLimitMilli <= traffic.behavior.maxCpuMilli ? 'limit' : null;
      const heldBy = pod.meter.grantedCpuMilli < Infinity ? 'node' : atLimit;
      return { reason: 'Running', state: { state: 'ready', ...usage, heldBy } };
    }
    case 'pending':
    case 'starting': {
      if (pod.runningSince === null) return { reason: 'ContainerCreating', state: { state: 'pulling' } };
      const { startupSeconds } = pod.workload.traffic.behavior;
      const times = { startupSeconds, readySeconds: secondsUntilReady(pod), since: pod.runningSince };
      return { reason: 'ContainersNotReady', state: { state: 'starting', ...times } };
    }
  }
}

export function inspectPodState(world: World, pod: Pod): Finding[] {
  if (!pod.node) return [];
  const probe = failedUnderLoad(pod);
  const overload = probe && describeOverload(world, pod, probe);
  if (overload) {
    const subject = podSubject(pod);
    return [
      { time: world.time, controller: 'Kubelet', subject, reason: 'Unhealthy', acted: false, evidence: overload },
    ];
  }
  const failure = ['starting', 'crashing'].includes(podStatus(pod)) && findProbeFailure(pod);
  if (failure && pod.lastTermination?.cause !== 'oom') {
    const evidence = { kind: 'world.probe-failed', pod: podKey(pod), restarts: pod.restarts, ...failure } as const;
    return [
      {
        time: world.time,
        controller: 'Kubelet',
        subject: podSubject(pod),
        reason: 'Unhealthy',
        acted: false,
        evidence,
      },
    ];
  }
  const { reason, state } = podState(pod);
  const evidence = { kind: 'world.pod', pod: podKey(pod), node: pod.node.name, ...state } as const;
  return [{ time: world.time, controller: 'Scheduler', subject: podSubject(pod), reason, acted: false, evidence }];
}

function nodeEvidence(world: World, node: Node): Pick<Finding, 'reason' | 'evidence'> | null {
  const names = { node: node.name, pool: node.pool.name };
  const changed = (reason: string, change: NodeChange, seconds: number): Pick<Finding, 'reason' | 'evidence'> => ({
    reason,
    evidence: { kind: 'world.node', ...names, change, seconds },
  });
  const { rules } = world;
  if (node.state === 'booting') {
    return { reason: 'PROVISIONING', evidence: { kind: 'world.node-booting', ...names, readyAt: node.readyAt } };
  }
  if (node.state === 'failed') {
    const [change, reason] = refusalOf(world, node);
    return changed(reason, change, 0);
  }
  if (node.trouble === 'reclaim') return changed('compute.instances.preempted', 'reclaimed', rules.spotNoticeSeconds);
  if (node.state === 'notReady' && !node.evicting)
    return { reason: 'NodeNotReady', evidence: describeWait(world, node) };
  if (node.state === 'notReady') return changed('NodeNotReady', 'unreachable', rules.defaultTolerationSeconds);
  if (node.trouble === 'down') return changed('NodeStatusUnknown', 'down', rules.nodeUnreachableSeconds);
  for (const pod of node.trouble === null && !(node.upgrade && node.unschedulable) ? [] : node.pods) {
    const refusal = evictionRefusal(world, pod);
    if (!refusal) continue;
    return {
      reason: 'TooManyRequests',
      evidence: { kind: 'world.drain-blocked', node: node.name, pod: podKey(pod), ...refusal },
    };
  }
  if (!node.unschedulable || node.upgrade) return null;
  const isEmpty = node.trouble === null && node.pods.every(({ pinnedNode }) => pinnedNode !== null);
  return changed('NodeNotSchedulable', isEmpty ? 'drained' : 'cordoned', 0);
}

export function inspectNodeState(world: World, node: Node): Finding[] {
  const found = nodeEvidence(world, node);
  const subject = { kind: 'node', name: node.name } as const;
  const common = { time: world.time, subject, acted: false };
  const findings: Finding[] = [
    ...inspectNodeUpgrade(world, node),
    ...(found ? [{ ...common, controller: 'Cloud' as const, ...found }] : []),
  ];
  if (node.memoryPressureUntil === null || node.trouble === 'down') return findings;
  const evidence = { kind: 'world.memory-pressure', node: node.name, until: node.memoryPressureUntil } as const;
  return [...findings, { ...common, controller: 'Kubelet', reason: 'KubeletHasInsufficientMemory', evidence }];
}

function limitOf(world: World, workload: Workload): AppHealth['limited'] {
  const found = findOtherBottleneck(workload);
  if (!found) return undefined;
  return {
    ...found,
    isCaller: workload.traffic.behavior.calls.some(({ to }) => to === found.name),
    connectionSeconds: world.workloads.get(found.name)?.traffic.behavior.connectionSeconds ?? 0,
    withoutRetries: found.retryStorm ? withoutRetries(world, found.name) : [],
  };
}

function bottleneckOf(workload: Workload): AppHealth['bottleneck'] {
  const { traffic, readyPods, pods } = workload;
  if (findBottleneck(workload)?.where !== 'self') return null;
  if (readyPods === 0) return 'noPods';
  if ([...pods].some((pod) => pod.ready && podStatus(pod) === 'lost')) return 'lostNode';
  if (traffic.throttled) return 'nodeCpu';
  return traffic.behavior.queue ? 'workerSpeed' : 'cpuLimit';
}

/** Why its pods are refused, and when its controller tries again. */
export function inspectCreationRefusal(world: World, workload: Workload): Finding[] {
  const { app, revisions, manifest } = workload;
  const revision = revisions.findLast(({ retry }) => retry);
  const pending = revision?.retry;
  if (!pending) return [];
  // Only a Deployment's restart is sure to end the wait, as it makes a new ReplicaSet.
  const [wouldPass, canRestart] = [
    validatePod(world, workload, revision, pending.shape) === null,
    manifest.kind === 'Deployment',
  ];
  const evidence = { ...pending.evidence, retry: { at: Math.ceil(pending.at), wouldPass, canRestart } };
  const subject = { kind: 'workload', name: app } as const;
  return [{ time: world.time, controller: 'Workload', subject, reason: 'FailedCreate', acted: false, evidence }];
}

export function inspectAppHealth(world: World, workload: Workload): Finding {
  const { app, replicas, readyPods, traffic } = workload;
  return {
    time: world.time,
    controller: 'Workload',
    subject: { kind: 'workload', name: app },
    reason: readyPods >= replicas ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable',
    acted: false,
    evidence: {
      kind: 'world.app',
      app,
      replicas,
      readyPods,
      offered: traffic.offered,
      served: traffic.served,
      backlog: traffic.behavior.queue ? projectQueue(world, traffic).queued : null,
      bottleneck: bottleneckOf(workload),
      limited: limitOf(world, workload),
      autoscaled: autoscalersByApp(world).has(app),
      job: jobHealthOf(world, workload),
    },
  };
}
