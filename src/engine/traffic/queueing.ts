import { clamp, exp } from '../../kube/math';

// The wait in front of several servers, when requests arrive at random and leave after waiting for `patience`. It is
// exact for exponential service times (M/M/c+D), and scaled by their variance for others, as Allen and Cunneen do.

/** Of the requests that reach a server, in seconds. */
export interface Wait {
  readonly mean: number;
  readonly variance: number;
  /** What the servers finish, as a share of the lower of load and capacity. Bursts lose requests, and lulls idle servers. */
  readonly efficiency: number;
}

export const NO_WAIT: Wait = Object.freeze({ mean: 0, variance: 0, efficiency: 1 });

const NEGLIGIBLE = 1e-7;
/** Beyond this, e to its negative is negligible. */
const STEEP = 25;

/** How much likelier any number of busy servers below `servers` is than exactly one fewer: 1 / Erlang B. */
function oddsOfFreeServer(servers: number, busy: number): number {
  let sum = 1;
  let term = 1;
  for (let fewer = servers - 1; fewer > 0 && term > sum * NEGLIGIBLE; fewer--) {
    sum += term *= fewer / busy;
    if (sum > 1 / (NEGLIGIBLE * NEGLIGIBLE)) return Infinity;
  }
  return sum;
}

export interface Queue {
  /** What all servers together finish in a second. */
  capacity: number;
  servers: number;
  /** The variance of a service time over its squared mean. */
  variability: number;
  /** How often one request comes to this queue. */
  visits: number;
  /** The most requests that the callers can have open, at this queue or elsewhere. */
  mostOpen: number;
  /** The wait when the callers have as many requests open as they can. Infinity if they have no such limit. */
  fullSeconds: number;
  /** All of those requests come to this queue, and not to other pods as well. */
  isOnly: boolean;
}

/** Only callers that abandon requests can overload a queue that they limit. This far over, their limit is void. */
const OVERRUN = 0.1;
/** Fitted to a simulation of each request. */
const EVENING = 1.5;
const LEAST_UNEVENNESS = 0.25;

/** Smaller losses are left out, so that a queue with room serves all of its load. */
const LEAST_LOSS = 1e-4;

/** Where callers have no limit. Far over capacity it gives 0, because the excess is all that is lost there. */
function shareGivingUp(rate: number, capacity: number, scale: number, free: number): number {
  const slope = (capacity - rate) * scale;
  if (Math.abs(slope) > STEEP) return 0;
  const atLimit = exp(-slope);
  const area = Math.abs(slope) > 1e-6 ? (1 - atLimit) / slope : 1;
  const late = (rate / capacity) * atLimit;
  return late / (free + rate * scale * area + late);
}

/** At and above capacity, the wait nears `patience`. */
export function waitInQueue(rate: number, queue: Queue, patience: number): Wait {
  const { capacity, servers, variability, visits, mostOpen, fullSeconds, isOnly } = queue;
  const full = Math.min(fullSeconds, patience);
  const longest = full + (patience - full) * clamp((rate / capacity - 1) / OVERRUN, 0, 1);
  if (rate <= 0 || capacity === Infinity || longest <= 0) return NO_WAIT;
  const free = oddsOfFreeServer(servers, (servers * rate) / capacity);
  if (free === Infinity) return NO_WAIT;
  // A request that is being served cannot arrive again, so few open requests arrive more evenly than at random.
  const unevenness = Math.max(LEAST_UNEVENNESS, 1 - (EVENING * Math.max(1, servers)) / mostOpen);
  // In heavy traffic, requests that return make a queue as long as exponential service times do.
  const scale = (longest * (visits + 1)) / ((visits + variability) * unevenness);
  const room = (capacity - rate) * scale;
  // A wait is exponential with this slope, and cut off at 1, in units of `longest`. Callers with a limit send less
  // while the queue is full, so the slope is that of the higher rate that they would send otherwise.
  const isLimited = fullSeconds < Infinity;
  // If they have no other queue to wait in, they keep this one at a steadier length.
  const places = isLimited && isOnly ? capacity * longest : 0;
  const slope = !isLimited ? room : room > 0 ? room - 1 / (room * Math.max(1, Math.sqrt(places))) : -Infinity;
  let area = 1;
  let mean = 1 / 2;
  let variance = 1 / 12;
  if (Math.abs(slope) > STEEP) {
    area = slope > 0 ? 1 / slope : Infinity;
    mean = slope > 0 ? 1 / slope : 1 + 1 / slope;
    variance = 1 / (slope * slope);
  } else if (Math.abs(slope) > 1e-3) {
    const grown = exp(slope);
    area = (1 - 1 / grown) / slope;
    mean = 1 / slope - 1 / (grown - 1);
    variance = 1 / (slope * slope) - grown / ((grown - 1) * (grown - 1));
  }
  if (isLimited && room > 0) area = 1 / room;
  if (places > 0) variance = Math.min(variance, ((1 - mean) * (1 + variability)) / (2 * places));
  const waiting = 1 / (1 + free / (rate * scale * area));
  // Callers that cannot make the queue that long lose nothing in it.
  const lost = fullSeconds > patience ? shareGivingUp(rate, capacity, scale, free) * (1 - patience / fullSeconds) : 0;
  const efficiency = Math.min(1, ((1 - lost) * rate) / Math.min(rate, capacity) + LEAST_LOSS);
  // Pods whose queues hold most of the callers' requests cannot all have a long or a short one at once.
  const steadiness = isOnly ? 0 : (waiting * waiting * Math.min(1, patience / fullSeconds)) / 2;
  return {
    mean: waiting * mean * longest,
    variance: waiting * (variance + (1 - waiting) * mean * mean) * longest * longest * (1 - steadiness),
    efficiency,
  };
}
