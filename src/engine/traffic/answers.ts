import type { Meter } from '../cluster/meters';
import type { Backend, Service } from './call-graph';
import { chance, makeCalls } from './calls';
import { fixedTime } from './durations';
import { NO_WAIT, waitInQueue, type Queue, type Wait } from './queueing';
import { MAX_BUSY, placed, rpsWithCpu } from './serving';
import type { Traffic } from './state';
import { throughputOf } from './threads';

// What one app or backend does with a given load: how much it answers, and how soon.

// Both are fitted to a simulation of each request.
/** A queue keeps its length for about this many waits. */
const WAITS_REMEMBERED = 8;
/** A callee's long queue slows about this many of its caller's requests together. */
const NEIGHBORS = 15;
const ROUNDING = 1e-9;

/** The most CPU that the pod can have now. */
function cpuAvailable({ cohort, grantedCpuMilli, overheadCpuMilli }: Meter, traffic: Traffic): number {
  const asWorker = traffic.behavior.queue ? overheadCpuMilli + cohort.workerCpuMilli * traffic.workingShare : Infinity;
  return Math.min(cohort.cpuCeilingMilli, grantedCpuMilli, asWorker);
}

export const workedOn = (meter: Meter, traffic: Traffic, rps: number): number =>
  rpsWithCpu(meter, traffic.behavior, placed(meter, traffic, rps), cpuAvailable(meter, traffic));

/** The requests per second that the pod has CPU for. */
export function cpuCapacity(meter: Meter, traffic: Traffic): number {
  const { idleCpuMilli, cpuMilliPerRps } = traffic.behavior;
  const available = Math.min(cpuAvailable(meter, traffic), meter.cohort.nodeCpuMilli);
  return cpuMilliPerRps > 0 ? Math.max(0, available - idleCpuMilli) / cpuMilliPerRps : Infinity;
}

/** Sets its time for a request and its capacity, from how its callees answer now. */
export function measureCapacity(service: Service, patience: number): void {
  const { workload, backend } = service;
  if (!workload) {
    service.work = service.longWork = fixedTime(backend?.latencySeconds ?? 0);
    service.capacity = backend?.maxRps ?? 0;
    return;
  }
  const { traffic } = workload;
  const { cpuMilliPerRps, waitSeconds, concurrency, maxCpuMilli, queue } = traffic.behavior;
  makeCalls(service, cpuMilliPerRps / 1000, waitSeconds, patience);
  const threads = Math.max(1, maxCpuMilli / 1000);
  traffic.maxPodRps =
    throughputOf(concurrency, threads, cpuMilliPerRps / 1000, service.work.mean) * (queue ? traffic.workingShare : 1);
  service.capacity = 0;
  for (const meter of service.meters)
    service.capacity += meter.pods * Math.min(traffic.maxPodRps, cpuCapacity(meter, traffic));
}

const fullWait = ({ mostOpen }: Service, servers: number, capacity: number): number =>
  mostOpen === Infinity || capacity === 0 ? Infinity : Math.max(0, mostOpen - Math.max(1, servers)) / capacity;

function queueOf(service: Service, capacity: number, servers: number, variability: number, fullSeconds: number): Queue {
  const { workload, mostOpen } = service;
  const pods = workload?.readyPods ?? 1;
  const visits = 1 + (service.visits - 1) / pods;
  return { capacity, servers, variability, visits, mostOpen, fullSeconds, isOnly: pods === 1 };
}

/** As for an app without calls, a pod's CPU is one server. */
function waitForCpu(service: Service, meter: Meter, traffic: Traffic, rps: number, patience: number): Wait {
  const { cpuMilliPerRps, concurrency } = traffic.behavior;
  const available = cpuAvailable(meter, traffic);
  const ceiling = Math.min(available, meter.cohort.nodeCpuMilli);
  const needed = meter.overheadCpuMilli + Math.min(rps, traffic.maxPodRps) * cpuMilliPerRps;
  const hasCoreEach = concurrency * 1000 <= ceiling && needed <= ceiling;
  if (cpuMilliPerRps === 0 || hasCoreEach) return NO_WAIT;
  // Only the node can say that it has run out.
  const busy = Math.min(needed / Math.max(ceiling, 1e-3), ceiling < available ? MAX_BUSY : Infinity);
  const speed = 1000 / cpuMilliPerRps;
  const fullSeconds = fullWait(service, 1, cpuCapacity(meter, traffic));
  return waitInQueue(busy * speed, queueOf(service, speed, 1, 1, fullSeconds), patience);
}

function covarianceOfCalls({ calls }: Service): number {
  let sum = 0;
  for (const { covariance } of calls) sum += covariance;
  return sum;
}

function waitForPlace(service: Service, rps: number, capacity: number, places: number, patience: number): Wait {
  if (capacity === Infinity) return NO_WAIT;
  const { mean, variance } = service.work;
  let variability = mean > 0 ? (variance + NEIGHBORS * covarianceOfCalls(service)) / (mean * mean) : 0;
  // In a full pod, some places only wait for a thread. They lengthen the queue, and the threads set its pace.
  const servers = service.workload ? Math.min(places, capacity * mean) : places;
  const forThread = places - servers > ROUNDING * places ? (places - servers) / capacity : 0;
  if (forThread > 0 && service.workload) {
    const { cpuMilliPerRps, maxCpuMilli } = service.workload.traffic.behavior;
    const busy = Math.min(1, (capacity * cpuMilliPerRps) / Math.max(1000, maxCpuMilli));
    variability += Math.max(0, 1 - variability) * busy * busy;
  }
  const working = forThread > 0 ? servers : places;
  const fullSeconds = fullWait(service, working, capacity);
  return waitInQueue(rps, queueOf(service, capacity, working, variability, fullSeconds), patience + forThread);
}

/** `share` of the load goes to `pods` alike pods. */
function addAnswer(service: Service, share: number, pods: number, wait: Wait): void {
  if (share <= 0) return;
  const { answers, work } = service;
  answers.push({ share, least: work.least, mean: work.mean + wait.mean, variance: work.variance + wait.variance });
  if (wait.mean <= 0) return;
  // The next call finds much the same queue, if it goes to the same pod and the waits are long beside the work.
  const lasts = WAITS_REMEMBERED * (wait.variance / wait.mean);
  if (lasts > 0) service.covariance += (((share * share) / pods) * wait.variance * lasts) / (lasts + work.mean);
}

/** How far the load is from the narrow range around `capacity` in which a queue goes from short to full. */
const distanceToFull = (rps: number, capacity: number, patience: number): number =>
  Math.abs(rps - capacity) + Math.min(capacity, 1 / patience);

function answerAsBackend(
  service: Service,
  { maxRps, latencySeconds }: Backend,
  load: number,
  patience: number,
): number {
  const wait = maxRps > 0 ? waitForPlace(service, load, maxRps, maxRps * latencySeconds, patience) : NO_WAIT;
  const share = (load > maxRps ? maxRps / load : maxRps > 0 ? 1 : 0) * wait.efficiency;
  addAnswer(service, share, 1, wait);
  service.efficiency = wait.efficiency;
  service.dropped = 1 - share;
  return distanceToFull(load, maxRps, patience);
}

function answerAsApp(service: Service, traffic: Traffic, load: number, patience: number): number {
  const { maxPodRps, behavior } = traffic;
  let nearness = 0;
  service.dropped = service.lostShare;
  for (const meter of service.meters) {
    const rps = load * meter.share;
    const share = meter.share * meter.pods;
    // A worker takes a message only when it is free. Otherwise the longer of the two queues decides.
    const forCpu = behavior.queue ? NO_WAIT : waitForCpu(service, meter, traffic, rps, patience);
    const forPlace = behavior.queue ? NO_WAIT : waitForPlace(service, rps, maxPodRps, behavior.concurrency, patience);
    const wait = forCpu.mean > forPlace.mean ? forCpu : forPlace;
    meter.efficiency = forPlace.efficiency;
    const worked = workedOn(meter, traffic, rps);
    const answered = worked < rps ? worked / rps : 1;
    meter.waitSeconds = Math.min(wait.mean, patience);
    meter.inFlight = Math.min(behavior.concurrency, worked * (service.work.mean + forCpu.mean));
    addAnswer(service, share * answered, meter.pods, wait);
    service.dropped += share * (1 - answered);
    const capacity = Math.min(maxPodRps, cpuCapacity(meter, traffic));
    if (capacity > 0) nearness += (share * meter.share) / distanceToFull(rps, capacity, patience);
  }
  return 1 / nearness;
}

/** Sets how it answers this load. Returns by how much the load can change before its waits are very different. */
export function answerLoad(service: Service, load: number, patience: number): number {
  const { workload, backend } = service;
  service.answers = [];
  service.answeredLoad = load;
  service.covariance = covarianceOfCalls(service);
  let distance = Infinity;
  if (workload) distance = answerAsApp(service, workload.traffic, load, patience);
  else if (backend) distance = answerAsBackend(service, backend, load, patience);
  let answered = 0;
  for (const { share } of service.answers) answered += share;
  service.failure = chance(1 - answered * service.callsSucceed);
  return distance;
}
