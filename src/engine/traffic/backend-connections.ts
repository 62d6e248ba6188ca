import type { Backend, Call, Service } from './call-graph';

/** Gives a backend's connections to its callers' Ready pods, the longest running first, until too few are left. */
export function handOutConnections(service: Service, { maxConnections }: Backend): void {
  const holders = service.callers.filter(({ behavior }) => behavior.connections > 0);
  const podsOf = ({ from }: Call): number => from.workload?.readyPods ?? 0;
  service.connections = holders.reduce((sum, call) => sum + podsOf(call) * call.behavior.connections, 0);
  for (const call of holders) call.connected = 1;
  if (service.connections <= maxConnections) return;

  const claims = holders.flatMap((call) =>
    [...(call.from.workload?.pods ?? [])]
      .filter(({ ready, deletedAt }) => ready && deletedAt === null)
      // Apps whose pods started together take turns.
      .map(({ runningSince }, index) => ({ call, since: runningSince ?? 0, turn: index / podsOf(call) })),
  );
  const granted = new Map<Call, number>();
  service.connections = 0;
  for (const { call } of claims.toSorted((a, b) => a.since - b.since || a.turn - b.turn)) {
    if (service.connections + call.behavior.connections > maxConnections) continue;
    service.connections += call.behavior.connections;
    granted.set(call, (granted.get(call) ?? 0) + 1);
  }
  for (const call of holders) if (podsOf(call) > 0) call.connected = (granted.get(call) ?? 0) / podsOf(call);
}
