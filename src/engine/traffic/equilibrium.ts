import { clamp } from '../../kube/math';
import { LIMITS } from '../../kube/schema/limits';
import { caching } from '../base/caching';
import { answerLoad, measureCapacity, workedOn } from './answers';
import type { Service } from './call-graph';
import { attemptsFor } from './calls';
import { placed, TRAFFIC_STEP_SECONDS } from './serving';

// Load flows down the calls, and waits and failures flow back up and change it. Queues settle within seconds, so each
// update finds the state in which the two agree. There can be two: a calm one, and a retry storm. The search starts
// from the last state and lets each queue grow or shrink in small steps, so it ends in the one that real queues reach.

const MOST_PASSES = 300;
/** A smaller gap moves nothing, so that searching again from a settled state changes no bit. */
const TOLERANCE = 1e-4;
const SAFE_SHARE_OF_DISTANCE = 0.3;
const SMALLEST_STEP_SHARE = 1e-7;

function takeLoad(service: Service): void {
  const traffic = service.workload?.traffic;
  const retries = traffic && !traffic.behavior.queue ? traffic.behavior.retries : 0;
  let load = (service.outsideAttempts = service.outside * attemptsFor(service.failure, retries));
  for (const { rate, refused } of service.callers) load += rate - refused;
  service.toServe = service.load = load;
  service.worked = service.admitted = 0;
  if (!traffic) {
    service.worked = Math.min(load, service.backend?.maxRps ?? 0) * service.efficiency;
    return;
  }
  if (traffic.behavior.queue) service.toServe += traffic.queued / TRAFFIC_STEP_SECONDS;
  for (const meter of service.meters) {
    const rps = service.toServe * meter.share;
    service.admitted += meter.pods * placed(meter, traffic, rps);
    service.worked += meter.pods * workedOn(meter, traffic, rps);
  }
}

/** Sets every load, callers first, from how the services last answered. */
export function spreadLoad(group: readonly Service[]): void {
  for (const service of group.toReversed()) {
    takeLoad(service);
    for (const call of service.calls) {
      const { perRequest, retries } = call.behavior;
      call.firstAttempts = Math.min(service.worked * perRequest, LIMITS.rate);
      call.refused = call.firstAttempts * (1 - call.connected) * (1 + retries);
      call.rate = call.firstAttempts * call.connected * attemptsFor(call.failure, retries) + call.refused;
    }
  }
}

const hasQueue = ({ capacity, workload }: Service): boolean =>
  capacity > 0 && capacity < Infinity && !workload?.traffic.behavior.queue;

/** Without a queue, a service answers the load itself. */
export const isOutdated = (service: Service): boolean => !hasQueue(service) && service.answeredLoad !== service.toServe;

/** How far the queues are from reflecting the load. */
function gapOf(service: Service): number {
  const target = hasQueue(service) ? service.load / service.capacity : 0;
  const gap = target - service.utilization;
  return Math.abs(gap) > TOLERANCE * Math.max(target, TOLERANCE) ? gap : 0;
}

/** The steps shrink when they overshoot, and grow again while they do not. */
function stepTowardsLoad(service: Service): void {
  const gap = gapOf(service);
  if (gap === 0) return;
  if (!hasQueue(service)) {
    service.utilization = 0;
    return;
  }
  const direction = Math.sign(gap);
  const share = service.stepShare * (direction === -service.direction ? 0.5 : 1.2);
  service.stepShare = clamp(share, SMALLEST_STEP_SHARE, 1);
  service.utilization += direction * Math.min(Math.abs(gap) * service.stepShare, service.longestStep);
  service.direction = direction;
}

function respond(service: Service, patience: number): void {
  measureCapacity(service, patience);
  stepTowardsLoad(service);
  const load = hasQueue(service) ? service.utilization * service.capacity : service.toServe;
  const distance = answerLoad(service, load, patience);
  service.longestStep = hasQueue(service) ? (SAFE_SHARE_OF_DISTANCE * distance) / service.capacity : 0;
}

/** Call `spreadLoad` first. Returns whether the group has settled; if not, the next update goes on from here. */
export function findEquilibrium(group: readonly Service[], patience: number): boolean {
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    for (const service of group) {
      // A load that turns between two updates is no overshoot.
      if (pass === 0) service.direction = 0;
      const isAffected =
        pass === 0 ||
        gapOf(service) !== 0 ||
        isOutdated(service) ||
        service.calls.some(({ to }) => to.changedInPass === pass);
      if (!isAffected && caching.enabled) continue;
      respond(service, patience);
      service.changedInPass = pass;
    }
    spreadLoad(group);
    if (group.every((service) => gapOf(service) === 0)) return true;
  }
  return false;
}
