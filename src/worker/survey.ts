import type { Node, Pool, Workload, World } from '../engine/cluster/world';
import { nodeStatus, usedOn } from '../engine/views/cluster-view';
import type { Inspection } from '../engine/views/inspect';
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

/** Compares the apps' requests with the room that the system's pods leave. */
function scarcerOn(nodes: Iterable<Node>): Resource | null {
  let [cpu, memory, cpuRoom, memoryRoom] = [0, 0, 0, 0];
  for (const { pods, allocatable } of nodes) {
    if (pods.every(({ workload }) => workload.system)) continue;
    cpuRoom += allocatable.cpuMilli;
    memoryRoom += allocatable.memoryBytes;
    for (const { workload, shape } of pods) {
      if (workload.system) {
        cpuRoom -= shape.requests.cpuMilli;
        memoryRoom -= shape.requests.memoryBytes;
      } else {
        cpu += shape.requests.cpuMilli;
        memory += shape.requests.memoryBytes;
      }
    }
  }
  if (cpu + memory === 0) return null;
  return memory * cpuRoom > SCARCER_BY * cpu * memoryRoom ? 'memoryBytes' : 'cpuMilli';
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
    scarcer: scarcerOn(nodes),
  };
  for (const node of nodes) {
    const { name, state, allocatable } = node;
    const index = (ranges.get(node.zone)?.start ?? 0) + node.slot;
    const used = usedOn(node);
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
  return { ...columns, names: names.join(' ') };
}

/** By pool. It visits every pod, so a large cluster is not surveyed for every frame. */
export function surveyNodes(world: World, inspection: Inspection | null): Map<string, NodeColumns> {
  const allowed = inspection?.allowedNodes ? new Set(inspection.allowedNodes) : null;
  const app = inspection?.subject.kind === 'workload' ? world.workloads.get(inspection.subject.name) : undefined;
  return new Map([...world.pools].map(([name, pool]) => [name, surveyPool(world, pool, allowed, app)]));
}
