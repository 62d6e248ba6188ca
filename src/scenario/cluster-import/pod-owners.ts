import { namespaceOf, type WorkloadManifest } from '../../kube/manifests';
import { nameInCluster } from '../../kube/name-in-cluster';
import type { UsageRow } from './top-table';

/** What each controller adds to its own name. A template hash has a digit or no vowel, unlike `worker`. */
const SUFFIXES: [WorkloadManifest['kind'], RegExp][] = [
  ['Pod', /$/],
  ['Deployment', /-(?=[a-z]*\d|[^aeiou-]+-)[a-z0-9]{3,10}-[a-z0-9]{5}$/],
  ['CronJob', /-\d+-[a-z0-9]{5}$/],
  ['StatefulSet', /-\d+$/],
  ['DaemonSet', /-[a-z0-9]{5}$/],
  ['Job', /-(?:\d+-)?[a-z0-9]{5}$/],
];

/** The rows of each workload, told by the names of the pods. A row that could belong to two belongs to neither. */
export function groupByOwner(rows: UsageRow[], workloads: WorkloadManifest[]): Map<WorkloadManifest, UsageRow[]> {
  const byName = new Map<string, WorkloadManifest[]>();
  for (const workload of workloads) {
    const key = `${workload.kind}/${nameInCluster(workload)}`;
    if (!byName.get(key)?.push(workload)) byName.set(key, [workload]);
  }
  function ownerOf({ pod, namespace }: UsageRow): WorkloadManifest | undefined {
    const owners = SUFFIXES.map(([kind, suffix]) =>
      suffix.test(pod) ? byName.get(`${kind}/${pod.replace(suffix, '')}`) : undefined,
    );
    const named = owners.find(Boolean) ?? [];
    if (namespace === undefined) return named.length === 1 ? named[0] : undefined;
    // A manifest without a namespace may have been applied to any.
    return named.find((each) => namespaceOf(each) === namespace) ?? named.find(({ metadata }) => !metadata.namespace);
  }
  const groups = new Map<WorkloadManifest, UsageRow[]>();
  for (const row of rows) {
    const owner = ownerOf(row);
    if (owner && !groups.get(owner)?.push(row)) groups.set(owner, [row]);
  }
  for (const [owner, owned] of groups) {
    if (new Set(owned.map(({ namespace }) => namespace)).size === 1) continue;
    const own = owned.filter(({ namespace = namespaceOf(owner) }) => namespace === namespaceOf(owner));
    if (own.length > 0) groups.set(owner, own);
    else groups.delete(owner);
  }
  return groups;
}
