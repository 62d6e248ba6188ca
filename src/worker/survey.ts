import type { Node, Pool, Workload, World } from '../engine/cluster/world';
import { nodeStatus, usedOn } from '../engine/views/cluster-view';
import type { Inspection } from '../engine/views/inspect';
import type { Amounts } from '../engine/views/views';
import { SLOT_STATUSES, type NodeColumns, type Resource, type ZoneRange } from './node-columns';

const RESOURCES = ['cpuMilli', 'memoryBytes'] as const;

/** Memory must be this much scarcer than CPU, so that a near tie does not switch the bars back and forth. */
const SCARCER_BY = 1.1;

function zoneRanges(nodes: Iterable<Node>): Map<string, ZoneRange> {
  const ranges = new Map<string, ZoneRange>();
  for (const { zone, slot } of nodes) {
    const range = ranges.get(zone) ?? { zone, start: 0, slots: 0 };
    range.slots = Math.max(range.slots, slot + 1);
    ranges.set(zone, range);
  }
  let start = 0;
  for (const range of ranges.values()) {
    range.start = start;
    start += range.slots;
  }
  return ranges;
}

/** The apps' requests, and the room that the system's pods leave them, on the nodes that run any app. */
interface Shares {
  requested: Amounts;
  room: Amounts;
}

function addShares({ requested, room }: Shares, node: Node): void {
  let [appPods, systemCpu, systemMemory] = [0, 0, 0];
  for (const { workload, shape } of node.pods) {
    if (!workload.system) appPods++;
    else {
      systemCpu += shape.requests.cpuMilli;
      systemMemory += shape.requests.memoryBytes;
    }
  }
  if (appPods === 0) return;
  requested.cpuMilli += node.requested.cpuMilli - systemCpu;
  requested.memoryBytes += node.requested.memoryBytes - systemMemory;
  room.cpuMilli += node.allocatable.cpuMilli - systemCpu;
  room.memoryBytes += node.allocatable.memoryBytes - systemMemory;
}

function scarcerOf({ requested, room }: Shares): Resource | null {
  if (requested.cpuMilli + requested.memoryBytes === 0) return null;
  return requested.memoryBytes * room.cpuMilli > SCARCER_BY * requested.cpuMilli * room.memoryBytes
    ? 'memoryBytes'
    : 'cpuMilli';
}

function surveyPool(world: World, { nodes }: Pool, allowed: ReadonlySet<string> | null, app?: Workload): NodeColumns {
  const ranges = zoneRanges(nodes);
  const zones = [...ranges.values()];
  const length = zones.reduce((sum, { slots }) => sum + slots, 0);
  const column = (): Uint8Array => new Uint8Array(length);
  const names = Array.from({ length }, () => '');
  const columns: NodeColumns = {
    zones,
    names: '',
    statuses: column(),
    cpuMilli: { requested: column(), used: column() },
    memoryBytes: { requested: column(), used: column() },
    barred: column(),
    holdsApp: app ? column() : null,
    allocatable: null,
    scarcer: null,
  };
  const shares = { requested: { cpuMilli: 0, memoryBytes: 0 }, room: { cpuMilli: 0, memoryBytes: 0 } };
  for (const node of nodes) {
    const { name, state, allocatable } = node;
    const index = (ranges.get(node.zone)?.start ?? 0) + node.slot;
    const used = usedOn(node);
    addShares(shares, node);
    for (const resource of RESOURCES) {
      const percentOf = (amount: number): number => Math.min(100, Math.round((100 * amount) / allocatable[resource]));
      columns[resource].requested[index] = percentOf(node.requested[resource]);
      columns[resource].used[index] = percentOf(used[resource]);
    }
    // A node that has not joined the cluster has no labels to match.
    const hasJoined = state !== 'booting' && state !== 'failed';
    names[index] = name;
    columns.statuses[index] = SLOT_STATUSES.indexOf(nodeStatus(world, node).status);
    columns.barred[index] = Number(hasJoined && allowed?.has(name) === false);
    if (columns.holdsApp) columns.holdsApp[index] = Number(node.pods.some(({ workload }) => workload === app));
    columns.allocatable = allocatable;
  }
  return { ...columns, names: names.join(' '), scarcer: scarcerOf(shares) };
}

/** By pool. It visits every pod, so a large cluster is not surveyed for every frame. */
export function surveyNodes(world: World, inspection: Inspection | null): Map<string, NodeColumns> {
  const allowed = inspection?.allowedNodes ? new Set(inspection.allowedNodes) : null;
  const app = inspection?.subject.kind === 'workload' ? world.workloads.get(inspection.subject.name) : undefined;
  return new Map([...world.pools].map(([name, pool]) => [name, surveyPool(world, pool, allowed, app)]));
}
