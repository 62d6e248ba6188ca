import type { World } from '../cluster/world';
import type { Backend, Call, Service } from '../traffic/call-graph';
import { answerTimeMs } from '../traffic/services';
import type { BackendView, FlowView } from './views';

function latencyOf(world: World, service: Service): number {
  if (service.workload) return service.workload.traffic.behavior.queue ? 0 : service.workload.traffic.latencyMs;
  if (service.load === 0 || !service.backend) return 0;
  return answerTimeMs(service) ?? world.rules.requestTimeoutSeconds * 1000;
}

function viewCall(world: World, { from, to, behavior, rate, firstAttempts, refused, failure }: Call): FlowView {
  return {
    from: from.name,
    to: to.name,
    rate,
    retries: Math.max(0, rate - firstAttempts),
    failed: refused + (rate - refused) * failure,
    latencyMs: to.workload?.readyPods === 0 ? 0 : Math.min(latencyOf(world, to), behavior.timeoutSeconds * 1000),
    optional: behavior.optional,
  };
}

export function viewFlows(world: World): FlowView[] {
  const flows: FlowView[] = [];
  for (const { app, traffic } of world.workloads.values()) {
    const { service, outside, offered, served, latencyMs, behavior } = traffic;
    if (outside > 0) {
      const rate = service?.outsideAttempts ?? outside;
      const failed = behavior.queue ? 0 : rate * Math.max(0, 1 - served / offered);
      flows.push({ from: null, to: app, rate, retries: rate - outside, failed, latencyMs, optional: false });
    }
    for (const call of service?.calls ?? []) flows.push(viewCall(world, call));
  }
  return flows;
}

function viewBackend(world: World, service: Service, { maxRps, maxConnections }: Backend): BackendView {
  const { name, worked, connections, callers } = service;
  const load = callers.reduce((sum, { refused }) => sum + refused, service.load);
  return {
    name,
    load,
    served: worked,
    busyPercent: maxRps === Infinity ? null : maxRps > 0 ? (100 * worked) / maxRps : 100,
    connections,
    maxConnections: maxConnections < Infinity ? maxConnections : null,
    latencyMs: latencyOf(world, service),
  };
}

export function viewBackends(world: World): BackendView[] {
  const views: BackendView[] = [];
  for (const name of world.backends.keys()) {
    const service = world.callGraph.services.get(name);
    if (service?.backend) views.push(viewBackend(world, service, service.backend));
  }
  return views;
}
