import type { WorkloadManifest } from '../../kube/manifests';
import { fieldsAt, type Fields } from '../../kube/schema/plain-data';
import { LABEL } from '../../kube/well-known';
import { DEFAULT_CLUSTER, type ClusterSpec } from '../cluster-spec';
import { groupBy } from '../../kube/group-by';
import { textOf, type SourceObject } from '../import/objects';
import { groupByOwner } from './pod-owners';

// What `kubectl get pods -o yaml` adds to the manifests: the pods as admitted, and where they run.

export interface ExportedPod {
  pod: string;
  namespace: string | undefined;
  raw: Fields;
}

/** The running pods of each workload. One that was pasted twice counts once. */
export function exportedPods(
  objects: SourceObject[],
  workloads: WorkloadManifest[],
): Map<WorkloadManifest, ExportedPod[]> {
  const running = objects.filter(
    ({ raw }) =>
      raw.kind === 'Pod' && fieldsAt(raw, 'status').phase === 'Running' && !fieldsAt(raw, 'metadata').deletionTimestamp,
  );
  const pods = [...new Map(running.map(({ object, raw }) => [object.name, raw])).values()].map((raw) => {
    const { name, namespace } = fieldsAt(raw, 'metadata');
    return { pod: textOf(name) ?? '', namespace: textOf(namespace), raw };
  });
  return groupByOwner(pods, workloads).groups;
}

/** The simulated node for each real one. A pool's nodes are numbered zone by zone. */
export function simulatedNodeNames(nodes: SourceObject[], cluster: ClusterSpec): Map<string, string> {
  const distinct = new Map(nodes.map(({ object, raw }) => [object.name, fieldsAt(raw, 'metadata', 'labels')]));
  const byPlace = groupBy(distinct, ([, labels]) => `${textOf(labels[LABEL.nodePool])} ${textOf(labels[LABEL.zone])}`);
  const names = new Map<string, string>();
  for (const pool of cluster.nodePools ?? []) {
    let before = 0;
    for (const zone of pool.zones ?? cluster.zones ?? DEFAULT_CLUSTER.zones) {
      const size = (typeof pool.nodes === 'object' ? pool.nodes[zone] : pool.nodes) ?? 0;
      const real = byPlace.get(`${pool.name} ${zone}`) ?? [];
      // Otherwise the pool was not made from just these nodes.
      if (real.length === size)
        for (const [index, [name]] of real.entries()) names.set(name, `${pool.name}-${before + index + 1}`);
      before += size;
    }
  }
  return names;
}

/** `startOn` for these pods; null unless every one is on a known node. */
export function placesOf(pods: ExportedPod[], nodeNames: ReadonlyMap<string, string>): string[] | null {
  const places = pods.flatMap(({ raw }) => nodeNames.get(textOf(fieldsAt(raw, 'spec').nodeName) ?? '') ?? []);
  return places.length > 0 && places.length === pods.length ? places : null;
}
