import { isAlive, type Meter } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import type { Service } from './call-graph';
import { routedShare } from './serving';

// Each pod's share of its app's load. With a `connectionAge`, clients reconnect at a steady rate, each to a random
// Ready pod, so a new pod's share rises in a straight line. The clients of a pod that is lost reconnect at once.

const UNEVEN = 1e-9;

function keepConnections({ traffic, readyPods }: Workload, meters: Meter[], now: number): void {
  const { sticky, behavior } = traffic;
  const moved = now >= sticky.evenAt ? 1 : (now - sticky.at) / (sticky.evenAt - sticky.at);
  let held = 0;
  for (const meter of meters) {
    if (meter.hasClients && now > sticky.at) meter.share += (1 / sticky.pods - meter.share) * moved;
    held += meter.hasClients ? meter.share * meter.pods : 0;
  }
  let [hasNewPod, isEven] = [false, true];
  for (const meter of meters) {
    hasNewPod ||= !meter.hasClients;
    meter.share = (meter.hasClients ? meter.share : 0) + Math.max(0, 1 - held) / readyPods;
    isEven &&= Math.abs(meter.share * readyPods - 1) < UNEVEN;
  }
  const latest = now + behavior.connectionSeconds;
  sticky.evenAt = isEven ? Math.min(now, sticky.evenAt) : hasNewPod ? latest : Math.min(latest, sticky.evenAt);
}

export function sharePods({ time }: World, workload: Workload): void {
  const { traffic, readyPods } = workload;
  const { sticky, behavior, routes } = traffic;
  const meters: Meter[] = [];
  for (const { settled } of traffic.cohorts) if (settled.pods > 0) meters.push(settled);
  for (const { meter, ready, deletedAt } of traffic.individuals) {
    if (ready && deletedAt === null) meters.push(meter);
    else {
      meter.share = meter.waitSeconds = meter.inFlight = 0;
      meter.hasClients = false;
    }
  }
  // Workers pull from their queue, and a router balances each request.
  if (behavior.connectionSeconds > 0 && !behavior.queue && !routes) keepConnections(workload, meters, time);
  else sticky.evenAt = Math.min(time, sticky.evenAt);
  sticky.at = time;
  sticky.pods = readyPods;
  // A pod may join an empty shared meter before the next update.
  for (const { settled } of traffic.cohorts) if (settled.pods === 0) meters.push(settled);
  for (const meter of meters) {
    meter.hasClients = readyPods > 0;
    if (routes && !behavior.queue) meter.share = routedShare(workload, meter);
    else if (time >= sticky.evenAt) meter.share = readyPods > 0 ? 1 / readyPods : 0;
  }
}

export function listMeters(service: Service, { traffic }: Workload): void {
  service.meters = [];
  service.lostShare = 0;
  for (const { settled } of traffic.cohorts) if (settled.pods > 0) service.meters.push(settled);
  for (const pod of traffic.individuals) {
    if (!pod.meter.hasClients) continue;
    if (isAlive(pod)) service.meters.push(pod.meter);
    else service.lostShare += pod.meter.share;
  }
}
