import { clusterWideSystemPods, KUBE_DNS, kubeDnsReplicas } from '../../gke/system-pods';
import { isWorkload, namespaceOf, qualifiedName } from '../../kube/manifests';
import { ownField } from '../../kube/schema/plain-data';
import { SYSTEM_NAMESPACE } from '../../kube/well-known';
import { SYSTEM_POD_CHOICES } from '../cluster-spec';
import { defaultAppSpec } from '../default-app';
import { noteAt, NOWHERE, type ImportNote } from '../import/notes';
import { demandsOf, RULES, type Demand, type Demands } from '../import/pod-demands';
import type { Scenario } from '../scenario';
import { pack, startingNodes, type Places, type StartingNode } from './packing';

// A real cluster's pods must run on its nodes, whatever we assume of GKE's own pods and of the order in which they came.

type SystemPods = (typeof SYSTEM_POD_CHOICES)[number];

const DNS_APP = `${SYSTEM_NAMESPACE}/${KUBE_DNS}`;
/** The scheduler does not place pods quite as `pack` does, so it is trusted only with room to spare. */
const USABLE_BY_SCHEDULER = 0.85;
/** Pods times nodes. A cluster past this is left to the scheduler, as packing it would hold up the import. */
const MOST_PAIRS = 2_000_000;
const BYTES_PER_MILLI = 4e6;

const sizeOf = ({ requests }: Demand): number => requests.cpuMilli + requests.memoryBytes / BYTES_PER_MILLI;

function demandsWith(systemPods: SystemPods, { manifests }: Scenario, nodes: StartingNode[]): Demands {
  const own = new Set(manifests.filter(isWorkload).map(({ metadata }) => qualifiedName(metadata)));
  const { pods, daemons } = demandsOf([
    ...(systemPods === 'all' ? clusterWideSystemPods(RULES.systemPodSet) : []),
    ...manifests,
  ]);
  const cores = nodes.reduce((sum, { shape }) => sum + shape.capacity.cpuMilli / 1000, 0);
  return {
    pods: pods.map((pod) =>
      pod.app === DNS_APP && !own.has(DNS_APP) ? { ...pod, count: kubeDnsReplicas(nodes.length, cores) } : pod,
    ),
    daemons: daemons.filter(({ app }) => systemPods !== 'none' || own.has(app)),
  };
}

/** The places that the pods need to be given; none if the scheduler will do, and null if they do not fit. */
function placesFor({ pods, daemons }: Demands, nodes: StartingNode[], known: Places): Places | null {
  const packing = { nodes, daemons, known };
  if (pack({ ...packing, pods, prefers: 'emptiest', usable: USABLE_BY_SCHEDULER })) return new Map();
  const largestFirst = pods.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  return (
    pack({ ...packing, pods: largestFirst, prefers: 'emptiest' }) ??
    pack({ ...packing, pods: largestFirst, prefers: 'fullest' })
  );
}

/** An export of all namespaces has GKE's real Deployments, some under other names than ours. */
function hasSystemDeployments({ manifests }: Scenario): boolean {
  const system = manifests.filter((each) => each.kind === 'Deployment' && namespaceOf(each) === SYSTEM_NAMESPACE);
  return system.length > 1 && system.some(({ metadata }) => metadata.name === KUBE_DNS);
}

/** Changes `scenario`, whose pools are a real cluster's. `measured` are the apps that `kubectl top` showed running. */
export function fitOnRealNodes(scenario: Scenario, measured: ReadonlySet<string>): ImportNote[] {
  const { cluster, apps } = scenario;
  const workloads = new Map(scenario.manifests.filter(isWorkload).map((each) => [qualifiedName(each.metadata), each]));
  const known: Places = new Map(
    Object.entries(apps).flatMap(([app, { startOn }]) => (startOn ? [[app, startOn]] : [])),
  );
  const nodes = startingNodes(cluster);
  const pods = demandsOf(scenario.manifests).pods.filter(({ count }) => count > 0);
  const usual = cluster.systemPods ?? (hasSystemDeployments(scenario) ? 'perNode' : 'all');
  const isLeftToScheduler =
    cluster.nodePools?.some(({ fitPodsAtStart }) => fitPodsAtStart) ||
    nodes.length * pods.reduce((sum, { count }) => sum + count, 0) > MOST_PAIRS;
  // Pods that were not observed running may really be Pending.
  const mayLeaveOut = !cluster.systemPods && pods.every(({ app }) => measured.has(app) || known.has(app));
  const choices = mayLeaveOut ? SYSTEM_POD_CHOICES.slice(SYSTEM_POD_CHOICES.indexOf(usual)) : [usual];

  let systemPods = usual;
  for (const choice of isLeftToScheduler || pods.length === 0 ? [] : choices) {
    const places = placesFor(demandsWith(choice, scenario, nodes), nodes, known);
    if (!places) continue;
    systemPods = choice;
    for (const [app, startOn] of places) {
      const workload = workloads.get(app);
      if (workload && startOn.length > 0 && !known.has(app))
        apps[app] = { startOn, ...(ownField(apps, app) ?? defaultAppSpec(workload)) };
    }
    break;
  }
  if (systemPods === 'all' || cluster.systemPods) return [];
  scenario.cluster = { ...cluster, systemPods };
  return [noteAt(NOWHERE, { code: 'system-pods-left-out', values: { systemPods, isFull: systemPods !== usual } })];
}
