import type { Taint } from '../../kube/taints';
import type { Fault, Node, Pod, Pool, Workload, World } from './world';

export type PodStep =
  | 'start'
  | 'ready'
  | 'unready'
  | 'probeFailed'
  | 'stoppedByProbe'
  | 'readinessProbe'
  | 'livenessProbe'
  | 'stoppedForOverload'
  | 'stoppedForResize'
  | 'warmedUp'
  | 'finish'
  | 'gone';
export type NodeStep = 'boot' | 'refuse' | 'unreachable' | 'repair' | 'reclaimed' | 'retired' | 'drain' | 'preempt';

export type TimerEvent =
  | { kind: 'pod'; step: PodStep; pod: Pod; epoch: number }
  | { kind: 'node'; step: NodeStep; node: Node }
  | { kind: 'tolerationEnds'; pod: Pod; taint: Taint }
  | { kind: 'memoryPressureEnds'; node: Node }
  | { kind: 'nodeMonitor' }
  | { kind: 'upgrade'; pool: Pool }
  | { kind: 'faultEnds'; fault: Fault }
  | { kind: 'wake'; workload: Workload };

/** Events by the second they are due, each second's in the order they were set. */
export interface TimerQueue {
  readonly events: Map<number, TimerEvent[]>;
  /** The keys of `events`, latest first. */
  readonly times: number[];
}

export const createTimerQueue = (): TimerQueue => ({ events: new Map(), times: [] });

export function setTimer({ events, times }: TimerQueue, at: number, event: TimerEvent): void {
  const second = Math.ceil(at);
  const sameSecond = events.get(second);
  if (sameSecond) {
    sameSecond.push(event);
    return;
  }
  events.set(second, [event]);
  times.splice(times.findLastIndex((time) => time > second) + 1, 0, second);
}

export const nextTimerAt = ({ times }: TimerQueue): number => times.at(-1) ?? Infinity;

/** Removes and returns the earliest second's events, if that is not after `now`. */
export function takeDueTimers(queue: TimerQueue, now: number): TimerEvent[] | null {
  const second = nextTimerAt(queue);
  if (second > now) return null;
  const due = queue.events.get(second) ?? [];
  queue.times.pop();
  queue.events.delete(second);
  return due;
}

/** Schedules the workload's controller to run by that time. A controller must request this again on each run. */
export function wakeWorkloadAt(world: World, workload: Workload, at: number): void {
  if (workload.wakeAt !== null && workload.wakeAt > world.time && workload.wakeAt <= at) return;
  workload.wakeAt = at;
  setTimer(world.timers, at, { kind: 'wake', workload });
}
