import { powInteger } from '../../kube/math';
import type { Call, Service } from './call-graph';
import { endingWithin, type Spread } from './durations';

// What a request's calls cost it, given how their targets answer. Calls are made one after another, a retry follows
// its failure at once, and each attempt fails independently.

/** Chances below this are rounding error, or too rare to show. */
const NEVER = 1e-7;

export const chance = (value: number): number => (value < NEVER ? 0 : Math.min(1, value));

/** The mean number of attempts, if each fails with this chance. */
export function attemptsFor(failure: number, retries: number): number {
  let attempts = 1;
  for (let left = failure > 0 ? retries : 0; left > 0; left--) attempts = 1 + failure * attempts;
  return attempts;
}

/** The mean number of ordered pairs among one request's calls. */
export function pairsOf(perRequest: number): number {
  const whole = Math.floor(perRequest);
  return whole * (2 * perRequest - whole - 1);
}

/** Adds the time of one request's calls to `work`, and notes in the call how they end. */
function makeCall(call: Call, patience: number, work: Spread, longWork: Spread): void {
  const { to, connected } = call;
  const { timeoutSeconds: timeout, retries, perRequest } = call.behavior;
  // Sums over all attempts, and over the failed ones.
  let sum = 0;
  let squares = 0;
  let failedSum = 0;
  let succeeded = 0;
  let late = 0;
  let least = timeout;
  let unanswered = 1;
  // A message is published at once, whenever it is worked on.
  if (to.workload?.traffic.behavior.queue) succeeded = 1;
  else {
    for (const answer of to.answers) {
      const inTime = endingWithin(answer, timeout);
      sum += answer.share * inTime.sum;
      squares += answer.share * inTime.squares;
      failedSum += answer.share * inTime.sum * (1 - to.callsSucceed);
      succeeded += answer.share * inTime.share * to.callsSucceed;
      late += answer.share * (1 - inTime.share);
      least = Math.min(least, answer.least);
      unanswered -= answer.share;
    }
    const givenUpAfter = Math.min(timeout, patience);
    const lostSum = (late > 0 ? late * timeout : 0) + to.dropped * givenUpAfter;
    sum += lostSum;
    failedSum += lostSum;
    squares += (late > 0 ? late * timeout * timeout : 0) + to.dropped * givenUpAfter * givenUpAfter;
    if (to.dropped > 0) least = Math.min(least, givenUpAfter);
  }
  // With no pod to go to, or no connection, a call fails at once.
  if (unanswered - to.dropped > NEVER || connected < 1) least = 0;
  const failure = chance(1 - succeeded);
  let mean = sum;
  let meanSquare = squares;
  for (let left = failure > 0 ? retries : 0; left > 0; left--) {
    meanSquare = squares + 2 * failedSum * mean + failure * meanSquare;
    mean = sum + failure * mean;
  }
  mean *= connected;
  meanSquare *= connected;

  // 2.5 calls are two, and a third for half of the requests.
  const whole = Math.floor(perRequest);
  const part = perRequest - whole;
  const lost = failure > 0 ? powInteger(failure, retries + 1) : 0;
  const ifConnected = lost > 0 ? powInteger(1 - lost, whole) * (1 - part * lost) : 1;
  const variance = Math.max(0, meanSquare - mean * mean);
  const covariance = Math.min(to.covariance, variance);
  call.covariance = perRequest * perRequest * covariance;
  call.failure = failure;
  call.timedOut = chance(late);
  call.success = connected * ifConnected + (1 - connected) * (whole > 0 ? 0 : 1 - part);
  call.seconds = perRequest * mean;
  work.least += whole * least;
  work.mean += call.seconds;
  work.variance += Math.max(0, perRequest * meanSquare - (whole + part * part) * mean * mean);
  work.variance += pairsOf(perRequest) * covariance;
  const most = Math.ceil(perRequest);
  longWork.least += most * least;
  longWork.mean += most * mean;
  longWork.variance += most * variance + pairsOf(most) * covariance;
}

/** Sets how long the app works on a request, and the chance that its calls let it succeed. */
export function makeCalls(service: Service, cpuSeconds: number, waitSeconds: number, patience: number): void {
  // CPU time is exponential, and the wait is the same for every request.
  const work = { least: waitSeconds, mean: waitSeconds + cpuSeconds, variance: cpuSeconds * cpuSeconds };
  const longWork = { least: work.least, mean: work.mean, variance: work.variance };
  service.callsSucceed = 1;
  for (const call of service.calls) {
    makeCall(call, patience, work, longWork);
    if (!call.behavior.optional) service.callsSucceed *= call.success;
  }
  service.work = work;
  service.longWork = longWork;
}
