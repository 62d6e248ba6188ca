import { once } from 'es-toolkit';
import { namespaceOf, REPLICA_SET_OWNERS, type WorkloadManifest } from '../../kube/manifests';
import { nameInCluster } from '../../kube/name-in-cluster';
import { groupBy } from '../../kube/group-by';

const ofReplicaSets = (suffix: RegExp): [WorkloadManifest['kind'], RegExp][] =>
  REPLICA_SET_OWNERS.map((kind) => [kind, suffix]);

/** What each controller adds to its own name. A template hash has a digit or no vowel, unlike `worker`. */
const SUFFIXES: [WorkloadManifest['kind'], RegExp][] = [
  ['Pod', /$/],
  ...ofReplicaSets(/-(?=[a-z]*\d|[^aeiou-]+-)[a-z0-9]{3,10}-[a-z0-9]{5}$/),
  ['CronJob', /-\d+-[a-z0-9]{5}$/],
  ['CronJob', /-\d+-\d+-[a-z0-9]{5}$/],
  ['StatefulSet', /-\d+$/],
  ['DaemonSet', /-[a-z0-9]{5}$/],
  ['Job', /-(?:\d+-)?[a-z0-9]{5}$/],
  // Scalescope's own console numbers its pods.
  ...ofReplicaSets(/-[0-9a-f]{8}-\d+$/),
  ['DaemonSet', /-\d+$/],
];

/** Kubernetes cuts a generated name to this length before it adds five random characters. */
const LONGEST_PREFIX = 58;
const CUT_NAME = /^.{58}[a-z0-9]{5}$/;
/** What may be left of the part that a controller adds. */
const CUT_SUFFIXES: [WorkloadManifest['kind'], RegExp][] = [
  ...ofReplicaSets(/-[a-z0-9]{0,10}$/),
  ['CronJob', /-\d*$/],
  ['DaemonSet', /-$/],
  ['Job', /-$/],
];

interface PodName {
  pod: string;
  namespace: string | undefined;
}

/** Finds the workloads that may have made a pod of this name, in any namespace. */
function ownersByName(workloads: WorkloadManifest[]): (pod: string) => WorkloadManifest[] {
  const byName = groupBy(workloads, (workload) => `${workload.kind}/${nameInCluster(workload)}`);
  const generating = (): WorkloadManifest[] =>
    workloads.filter(({ kind }) => CUT_SUFFIXES.some(([each]) => each === kind));
  const byCutName = once(() => groupBy(generating(), (workload) => nameInCluster(workload).slice(0, LONGEST_PREFIX)));
  function named(text: string, suffixes: typeof SUFFIXES): WorkloadManifest[] | undefined {
    for (const [kind, suffix] of suffixes) {
      const end = text.search(suffix);
      const owners = end < 0 ? undefined : byName.get(`${kind}/${text.slice(0, end)}`);
      if (owners) return owners;
    }
    return undefined;
  }
  const jobs = workloads.filter(({ kind }) => kind === 'Job' || kind === 'CronJob');
  /** An indexed Job cuts its own name, so as to keep the index. A CronJob's Job has a time after the name. */
  function indexedJobs(prefix: string): WorkloadManifest[] {
    const [, start] = /^(.*)-\d+-$/.exec(prefix) ?? [];
    if (!start) return [];
    return jobs.filter((job) => {
      const name = nameInCluster(job);
      return name.startsWith(start) || (job.kind === 'CronJob' && name === start.replace(/-\d*$/, ''));
    });
  }
  return (pod) => {
    const whole = named(pod, SUFFIXES);
    if (whole || !CUT_NAME.test(pod)) return whole ?? [];
    const prefix = pod.slice(0, LONGEST_PREFIX);
    return byCutName().get(prefix) ?? named(prefix, CUT_SUFFIXES) ?? indexedJobs(prefix);
  };
}

/** Groups pods by workload, using their names. A pod that matches two workloads is assigned to neither. */
export function groupByOwner<Row extends PodName>(
  rows: Row[],
  workloads: WorkloadManifest[],
): { groups: Map<WorkloadManifest, Row[]>; ambiguous: Row[] } {
  if (rows.length === 0) return { groups: new Map(), ambiguous: [] };
  const candidatesFor = ownersByName(workloads);
  function ownersOf({ pod, namespace }: PodName): WorkloadManifest[] {
    const named = candidatesFor(pod);
    if (namespace === undefined) return named;
    const beside = named.filter((each) => namespaceOf(each) === namespace);
    // A manifest without a namespace may have been applied to any.
    return beside.length > 0 ? beside : named.filter(({ metadata }) => !metadata.namespace);
  }
  const groups = new Map<WorkloadManifest, Row[]>();
  const ambiguous: Row[] = [];
  for (const row of rows) {
    const [owner, rival] = ownersOf(row);
    if (rival) ambiguous.push(row);
    else if (owner && !groups.get(owner)?.push(row)) groups.set(owner, [row]);
  }
  for (const [owner, owned] of groups) {
    if (new Set(owned.map(({ namespace }) => namespace)).size === 1) continue;
    const own = owned.filter(({ namespace = namespaceOf(owner) }) => namespace === namespaceOf(owner));
    if (own.length > 0) groups.set(owner, own);
    else {
      groups.delete(owner);
      for (const row of owned) ambiguous.push(row);
    }
  }
  return { groups, ambiguous };
}
