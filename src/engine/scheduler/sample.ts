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

/** The nodes worth scoring: in a small cluster all, and otherwise the next that fit. Empty only if none fits. */
export function sampleNodes(
  context: SchedulingContext,
  shape: PodShape,
  cursor: SearchCursor,
): readonly SnapshotNode[] {
  const { nodes } = context.snapshot;
  if (nodes.length <= SAMPLE_SIZE) return nodes;
  const stride = strideFor(nodes.length);
  const sample: SnapshotNode[] = [];
  let index = cursor.nextNode % nodes.length;
  for (let seen = 0; seen < nodes.length && sample.length < SAMPLE_SIZE; seen++) {
    const node = nodes[index];
    if (node && context.nominations.fits(shape, node)) sample.push(node);
    index = (index + stride) % nodes.length;
  }
  cursor.nextNode = index;
  return sample;
}
