import { caching } from '../base/caching';
import { noObjects } from '../base/v8-shapes';
import type { PlaceablePod } from '../cluster/placement';
import type { SnapshotNode } from '../scheduler/snapshot';
import type { CaOptions } from './options';
import type { Utilization } from './utilization';

/** A summary of a node's pods for scans, cached until the node changes. */
export interface Digest {
  revision: number;
  lowestPriority: number;
  terminating: readonly PlaceablePod[];
  /** The options that `utilization` was measured with. */
  options: CaOptions | null;
  utilization: Utilization | null;
}

const NO_PODS: readonly PlaceablePod[] = noObjects();

export function digestOf(node: SnapshotNode): Digest {
  const { revision, pods } = node.source;
  if (caching.enabled && node.digest?.revision === revision) return node.digest;
  let lowestPriority = pods[0]?.shape.priority ?? 0;
  let terminating = NO_PODS;
  for (const pod of pods) {
    if (pod.shape.priority < lowestPriority) lowestPriority = pod.shape.priority;
    if (pod.deletedAt !== null) terminating = [...terminating, pod];
  }
  return (node.digest = { revision, lowestPriority, terminating, options: null, utilization: null });
}
