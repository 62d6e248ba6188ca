import type { Resources } from '../../kube/requests';
import { caching } from '../base/caching';
import { noObjects } from '../base/v8-shapes';
import type { PodShape } from '../cluster/placement';
import type { SchedulingContext } from './ranking';
import type { SnapshotNode } from './snapshot';

/** Like the real scheduler, ours stops looking once it has enough nodes to choose from. */
export const SAMPLE_SIZE = 100;

/** Where the next search of a large cluster begins. */
export interface SearchCursor {
  nextNode: number;
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** A step that visits every node once and mixes pools and zones, whose nodes tend to be listed together. */
function strideFor(count: number): number {
  let stride = Math.round(count * 0.618);
  while (greatestDivisor(stride, count) !== 1) stride++;
  return stride;
}

/**
 * Upper bounds on each node's free CPU and memory, valid until some is freed. Most nodes of a busy cluster are full,
 * and a flat array rules them out much faster than the node objects.
 */
export class FreeRoom {
  private readonly cpuMilli: Float64Array;
  private readonly memoryBytes: Float64Array;
  private most = { cpuMilli: Infinity, memoryBytes: Infinity };

  constructor(nodeCount: number) {
    this.cpuMilli = new Float64Array(nodeCount).fill(Infinity);
    this.memoryBytes = new Float64Array(nodeCount).fill(Infinity);
  }

  mayHold(index: number, { cpuMilli, memoryBytes }: Resources): boolean {
    return cpuMilli <= (this.cpuMilli[index] ?? 0) && memoryBytes <= (this.memoryBytes[index] ?? 0);
  }

  mayHoldAnywhere({ cpuMilli, memoryBytes }: Resources): boolean {
    return cpuMilli <= this.most.cpuMilli && memoryBytes <= this.most.memoryBytes;
  }

  /** Call when a search has found no node, so that one for a larger pod need not begin. */
  noteFull(): void {
    const largest = (amounts: Float64Array): number => amounts.reduce((most, amount) => Math.max(most, amount), 0);
    this.most = { cpuMilli: largest(this.cpuMilli), memoryBytes: largest(this.memoryBytes) };
  }

  measure(index: number, { allocatable, requested }: SnapshotNode): void {
    this.cpuMilli[index] = Math.max(0, allocatable.cpuMilli - requested.cpuMilli);
    this.memoryBytes[index] = Math.max(0, allocatable.memoryBytes - requested.memoryBytes);
  }
}

/** The nodes to score: all of a small cluster, or else the next ones that fit. Empty only if none fits. */
export function sampleNodes(
  context: SchedulingContext,
  shape: PodShape,
  cursor: SearchCursor,
  room = new FreeRoom(context.snapshot.nodes.length),
): readonly SnapshotNode[] {
  const { nodes } = context.snapshot;
  if (nodes.length <= SAMPLE_SIZE) return nodes;
  const stride = strideFor(nodes.length);
  const sample = noObjects<SnapshotNode>();
  let index = (cursor.nextNode %= nodes.length);
  // A search of every node would end where it began.
  if (caching.enabled && !room.mayHoldAnywhere(shape.requests)) return sample;
  for (let seen = 0; seen < nodes.length && sample.length < SAMPLE_SIZE; seen++) {
    const node = room.mayHold(index, shape.requests) ? nodes[index] : undefined;
    if (node && context.nominations.fits(shape, node)) sample.push(node);
    else if (node) room.measure(index, node);
    index += index + stride < nodes.length ? stride : stride - nodes.length;
  }
  cursor.nextNode = index;
  if (sample.length === 0) room.noteFull();
  return sample;
}
