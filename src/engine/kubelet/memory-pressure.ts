import { formatBytes } from '../../kube/quantity';
import { isAlive, servingContainerOf, usageOf, type Meter } from '../cluster/meters';
import { refreshNode, usableOn } from '../cluster/nodes';
import { podEvent, podSubject, removePod } from '../cluster/pods';
import { setTimer } from '../cluster/timers';
import type { Node, Pod, Workload, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { crashPod } from './containers';

const CRITICAL_PRIORITY = 2_000_000_000;

/** Called before the pod stops. `evictedAtBytes` is null if it passed its own limit. */
export type OomListener = (world: World, pod: Pod, evictedAtBytes: number | null) => void;

const isOverLimit = (meter: Meter): boolean => meter.memoryBytes > meter.cohort.memoryLimitBytes;

/** `sharedBytes` is given if the limit was that of all the pods on an Autopilot node. */
function oomKill(world: World, pod: Pod, onOomKill: OomListener, sharedBytes?: number): void {
  const { app } = pod.workload;
  const limitBytes = sharedBytes ?? pod.meter.cohort.memoryLimitBytes;
  const container = servingContainerOf(pod.meter.cohort)?.name ?? '';
  pod.workload.oomKills++;
  onOomKill(world, pod, null);
  const message = `Container ${container} exceeded its memory limit of ${formatBytes(limitBytes)}`;
  recordEvent(world, podEvent(pod, 'Warning', 'OOMKilled', message));
  const backoffSeconds = crashPod(world, pod, 'oom');
  recordDecision(
    world,
    {
      controller: 'Kubelet',
      subject: { kind: 'workload', name: app },
      reason: 'OOMKilled',
      acted: true,
      evidence: {
        kind: 'world.oom-kill',
        app,
        pod: pod.name,
        container,
        limitBytes,
        backoffSeconds,
        ...(sharedBytes !== undefined && { isShared: true }),
      },
    },
    `oom ${limitBytes}`,
  );
}

/** Kills the containers that are over their memory limit, and returns whether there were any. */
export function enforceMemoryLimits(world: World, workload: Workload, onOomKill: OomListener): boolean {
  if (!workload.traffic.overLimit) return false;
  const doomed = [...workload.pods].filter((pod) => isAlive(pod) && isOverLimit(pod.meter));
  for (const pod of doomed) oomKill(world, pod, onOomKill);
  return doomed.length > 0;
}

const excessOf = (pod: Pod): number => usageOf(pod).memoryBytes - pod.shape.requests.memoryBytes;

/** The kubelet's order: pods over their request, then lower priority, then the larger excess. */
function byEvictionOrder(a: Pod, b: Pod): number {
  return (
    Number(excessOf(b) > 0) - Number(excessOf(a) > 0) ||
    a.shape.priority - b.shape.priority ||
    excessOf(b) - excessOf(a)
  );
}

function evictForMemory(world: World, pod: Pod, node: Node, onOomKill: OomListener): void {
  const usedBytes = Math.round(usageOf(pod).memoryBytes);
  const requestBytes = pod.shape.requests.memoryBytes;
  pod.workload.evictions++;
  onOomKill(world, pod, usedBytes);
  recordEvent(world, podEvent(pod, 'Warning', 'Evicted', 'The node was low on resource: memory.'));
  recordDecision(
    world,
    {
      controller: 'Kubelet',
      subject: { kind: 'node', name: node.name },
      reason: 'Evicted',
      acted: true,
      evidence: { kind: 'world.memory-eviction', pod: podSubject(pod).name, node: node.name, usedBytes, requestBytes },
    },
    `memory ${pod.workload.app}`,
  );
  pod.endedBy ??= 'nodePressure';
  removePod(world, pod);
}

function changeCondition(world: World, node: Node, reason: string): void {
  const { name } = node;
  node.memoryPressureChangedAt = world.time;
  refreshNode(world, node);
  const message = `Node ${name} status is now: ${reason}`;
  recordEvent(world, { type: 'Normal', reason, object: `node/${name}`, message });
}

/** The condition and its taint last for the transition period after memory last ran short. */
function noteMemoryPressure(world: World, node: Node): void {
  const earlier = node.memoryPressureUntil;
  const until = world.time + world.rules.memoryPressureSeconds;
  node.memoryPressureUntil = until;
  if (until !== earlier) setTimer(world.timers, until, { kind: 'memoryPressureEnds', node });
  if (earlier === null) changeCondition(world, node, 'NodeHasInsufficientMemory');
}

export function endMemoryPressure(world: World, node: Node): void {
  const isOver = node.memoryPressureUntil !== null && node.memoryPressureUntil <= world.time;
  if (!isOver || world.nodes.get(node.name) !== node || node.trouble === 'down') return;
  node.memoryPressureUntil = null;
  changeCondition(world, node, 'NodeHasSufficientMemory');
}

/** Evicts pods, or on Autopilot kills containers, until the rest fit in the node's memory, and returns whether it had to. */
export function relieveMemoryPressure(world: World, node: Node, onOomKill: OomListener): boolean {
  let excess = -usableOn(node).memoryBytes;
  for (const pod of node.pods) excess += usageOf(pod).memoryBytes;
  if (excess <= 0) return false;
  const victims = node.pods.filter((pod) => isAlive(pod) && pod.shape.priority < CRITICAL_PRIORITY);
  if (victims.length > 0 && !node.podRates) noteMemoryPressure(world, node);
  for (const pod of victims.toSorted(byEvictionOrder)) {
    if (excess <= 0) break;
    excess -= usageOf(pod).memoryBytes;
    if (node.podRates) oomKill(world, pod, onOomKill, node.requested.memoryBytes);
    else evictForMemory(world, pod, node, onOomKill);
  }
  return victims.length > 0;
}
