import type { PodSpec } from '../../kube/objects/pod';
import { GI } from '../../kube/quantity';
import { noResources } from '../../kube/requests';
import { LABEL } from '../../kube/well-known';
import { createPodShape, placePod, type PlaceablePod, type PlacementNode, type PodShape } from '../cluster/placement';
import { Nominations } from './nominations';
import type { SchedulingContext } from './ranking';
import type { Snapshot } from './snapshot';

export function shapeOf(app: string, cpu: string, spec: Partial<PodSpec> = {}): PodShape {
  const labels = { app };
  const owner = { kind: 'ReplicaSet', name: app, selector: { matchLabels: labels } };
  const containers = [{ name: app, resources: { requests: { cpu } } }];
  return createPodShape({ app, namespace: 'default', labels, annotations: {}, owner, spec: { containers, ...spec } });
}

export function podOf(shape: PodShape, nominatedNode: string | null = null): PlaceablePod {
  return { name: shape.app, shape, createdAt: 0, startedAt: 0, deletedAt: null, nominatedNode };
}

/** With 2 CPUs and 4Gi. */
export function nodeOf(name: string, zone: string, shapes: readonly PodShape[] = []): PlacementNode {
  const node: PlacementNode = {
    name,
    labels: { [LABEL.hostname]: name, [LABEL.zone]: zone },
    taints: [],
    unschedulable: false,
    allocatable: { cpuMilli: 2000, memoryBytes: 4 * GI, other: {} },
    maxPods: 110,
    pods: [],
    requested: noResources(),
    revision: 0,
  };
  for (const shape of shapes) placePod(node, podOf(shape));
  return node;
}

export function contextFor(snapshot: Snapshot, pending: readonly PlaceablePod[] = []): SchedulingContext {
  return { snapshot, nominations: new Nominations(snapshot, pending), strategy: 'LeastAllocated' };
}
