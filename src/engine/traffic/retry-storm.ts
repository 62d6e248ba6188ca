import type { Changes } from '../../scenario/actions';
import type { World } from '../cluster/world';
import type { Service } from './call-graph';

/** The service and all that call it, directly or not. */
function upstreamOf(service: Service): Set<Service> {
  const found = new Set([service]);
  for (const { callers } of found) for (const { from } of callers) found.add(from);
  return found;
}

function loadWithoutRetries(service: Service, known: Map<Service, number>): number {
  let load = known.get(service);
  if (load !== undefined) return load;
  load = service.outside;
  for (const { from, behavior, connected } of service.callers)
    load += Math.min(from.worked, loadWithoutRetries(from, known)) * behavior.perRequest * connected;
  known.set(service, load);
  return load;
}

/** Whether a part of its load is retries, by its own clients or further up. */
export const isRetried = (service: Service): boolean =>
  [...upstreamOf(service)].some(
    ({ outside, outsideAttempts, callers }) =>
      outsideAttempts > outside || callers.some(({ behavior, success }) => behavior.retries > 0 && success < 1),
  );

/** Whether retries alone put it over its capacity. */
export const isRetryStorm = (service: Service): boolean =>
  service.load > service.capacity && loadWithoutRetries(service, new Map()) < service.capacity;

/** The changes that turn off every retry that reaches the named app or backend. */
export function withoutRetries({ callGraph, appSpecs }: World, name: string): Changes['app'][] {
  const service = callGraph.services.get(name);
  const names = new Set([...(service ? upstreamOf(service) : [])].map((each) => each.name));
  return [...names].flatMap((app) => {
    const { retries, calls = [] } = appSpecs.get(app) ?? {};
    const patch = {
      ...(retries && { retries: 0 }),
      ...(calls.some((call) => call.retries && names.has(call.to)) && {
        calls: calls.map((call) => (call.retries && names.has(call.to) ? { ...call, retries: 0 } : call)),
      }),
    };
    return Object.keys(patch).length > 0 ? { name: app, ...patch } : [];
  });
}
