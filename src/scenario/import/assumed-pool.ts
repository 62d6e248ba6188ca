import { uniqBy } from 'es-toolkit';
import { canonicalLabel, regionOf } from '../../gke/node-labels';
import { nodeShape, type NodeConfig, type NodeShape } from '../../gke/node-shape';
import { clusterWideSystemPods } from '../../gke/system-pods';
import type { Manifest } from '../../kube/kinds';
import { findUntoleratedTaint } from '../../kube/node-affinity';
import { copyResources, type Resources } from '../../kube/requests';
import { LIMITS } from '../../kube/schema/limits';
import { isSame } from '../../kube/schema/plain-data';
import { checkAgainst } from '../../kube/schema/prune';
import type { LabelRequirement } from '../../kube/selectors';
import { EPHEMERAL_STORAGE, GPU_RESOURCE, LABEL } from '../../kube/well-known';
import { clusterSpecSchema, DEFAULT_CLUSTER, DEFAULT_POOL, type ClusterSpec, type PoolSpec } from '../cluster-spec';
import { limitFields, spreadOver } from '../pool-size';
import { checkPool } from '../validate';
import { meetsAll, nodeFor, PLACE_KEYS, valueMeeting } from './assumed-nodes';
import { withClassChoices, zonesOfClasses } from './class-demands';
import {
  demandsOf,
  goesAnywhere,
  gpusOf,
  nodeRequirements,
  nodesFor,
  roomOn,
  RULES,
  sharesOf,
  storageOf,
  type Demand,
  type Demands,
  type Room,
} from './pod-demands';
import { companionsOf, domainsNeeded, topologyKeysOf } from './pod-domains';
import { storageTerms } from './review-storage';

// Pools for manifests that come without a cluster. The sizes are estimates, which `fitPodsAtStart` corrects.

const ROOM_TO_GROW = 3;
/** GKE's limit for a pool in one zone. */
const MOST_NODES = 1000;
/** A further node is no help to a pod that must share a host with another, so such pods get half-empty nodes. */
const SLACK_FOR_AFFINITY = 2;
const ZONE_LETTERS = ['a', 'b', 'c', 'f', 'd', 'e'];

/** The pods that share a pool. */
interface Group {
  /** Excludes requirements on zone and hostname. */
  requirements: LabelRequirement[];
  pods: Demand[];
  /** The most that one node must hold, in each resource. */
  largest: Resources;
  node: Omit<NodeConfig, 'taints'>;
  shape: NodeShape;
  room: Room;
}

const placeLabels = (zone: string): Record<string, string> => ({ [LABEL.zone]: zone, [LABEL.region]: regionOf(zone) });
const isOfPlace = ({ key }: LabelRequirement): boolean => PLACE_KEYS.includes(key);

/** The zones that the pods and their disks name, and as many more as their rules need. */
function zonesFor(pods: Demand[], manifests: Manifest[], given: string[] | undefined): string[] {
  const ofDisks = storageTerms(manifests).map((terms) => ({
    terms: terms.map(({ matchExpressions = [] }) =>
      matchExpressions.map((each) => ({ ...each, key: canonicalLabel(each.key) })).filter(isOfPlace),
    ),
    count: 1,
  }));
  // One pod that can go anywhere stands for them all.
  const free = pods.find(({ spec }) => goesAnywhere(spec));
  const ofPods = pods
    .filter((pod) => pod === free || !goesAnywhere(pod.spec))
    .map((pod) => ({
      terms: nodeRequirements(pod.spec).map((term) => term.filter(isOfPlace)),
      count: Math.max(1, domainsNeeded(pod, pods, LABEL.zone)),
    }));
  const zoneNeeds = [...ofDisks, ...ofPods];
  const named = (label: string): string[] =>
    zoneNeeds.flatMap(({ terms }) =>
      terms.flat().flatMap(({ key, operator, values = [] }) => (key === label && operator === 'In' ? values : [])),
    );
  const known = [...(given ?? []), ...named(LABEL.zone)];
  const regions = new Set([...known.map(regionOf), ...named(LABEL.region), ...DEFAULT_CLUSTER.zones.map(regionOf)]);
  const candidates = new Set([
    ...known,
    ...[...regions].flatMap((region) => ZONE_LETTERS.map((letter) => `${region}-${letter}`)),
  ]);
  const zones = new Set(given);
  for (const { terms, count } of zoneNeeds) {
    const allows = (zone: string): boolean => terms.some((term) => meetsAll(term, placeLabels(zone)));
    const missing = count - [...zones].filter(allows).length;
    if (missing <= 0) continue;
    for (const zone of [...candidates].filter((each) => !zones.has(each) && allows(each)).slice(0, missing))
      zones.add(zone);
  }
  return zones.size > 0 ? [...zones].sort() : DEFAULT_CLUSTER.zones;
}

/** What the pod needs of a node, with the labels that its topology rules count by. */
function termsOf({ spec }: Demand): LabelRequirement[][] {
  if (goesAnywhere(spec)) return [[]];
  const topology = topologyKeysOf(spec).map((key): LabelRequirement => ({
    key: canonicalLabel(key),
    operator: 'Exists',
  }));
  return nodeRequirements(spec).map((term) =>
    [...term, ...topology].filter((each) => !isOfPlace(each) && each.key !== LABEL.hostname),
  );
}

const largerOf = (a: Resources, b: Resources): Resources => ({
  cpuMilli: Math.max(a.cpuMilli, b.cpuMilli),
  memoryBytes: Math.max(a.memoryBytes, b.memoryBytes),
  other: { [EPHEMERAL_STORAGE]: Math.max(storageOf(a), storageOf(b)), [GPU_RESOURCE]: Math.max(gpusOf(a), gpusOf(b)) },
});

function groupPods({ pods, daemons }: Demands): Group[] {
  const groups: Group[] = [];
  function describe(node: NodeConfig | undefined): Pick<Group, 'node' | 'shape' | 'room'> | undefined {
    const shape = node && nodeShape(node, '', RULES);
    return node && shape && { node, shape, room: roomOn(shape, daemons) };
  }
  /** Puts the pod in the group, on larger machines if need be. False if none would do. */
  function join(group: Group, pod: Demand, requests: Resources, more: LabelRequirement[]): boolean {
    const requirements =
      more.length > 0 ? uniqBy([...group.requirements, ...more], (each) => JSON.stringify(each)) : group.requirements;
    const largest = largerOf(group.largest, requests);
    const suits = meetsAll(more, group.shape.labels) && Math.max(...sharesOf(requests, group.room)) <= 1;
    const found = suits ? group : describe(nodeFor(group.node.name, requirements, largest, daemons));
    if (!found || !meetsAll(requirements, found.shape.labels)) return false;
    Object.assign(group, found, { requirements, largest });
    group.pods.push(pod);
    return true;
  }
  function joinsExisting(pod: Demand, requests: Resources, term: LabelRequirement[]): boolean {
    return groups.some((group) => {
      const { labels, taints } = group.shape;
      const isNamed = term.some(
        ({ key, operator, values }) => key === LABEL.nodePool && operator === 'In' && values?.includes(group.node.name),
      );
      const isAlike =
        meetsAll(term, labels) &&
        gpusOf(requests) > 0 === gpusOf(group.largest) > 0 &&
        !findUntoleratedTaint(pod.spec, taints);
      return (isNamed || isAlike) && join(group, pod, requests, term);
    });
  }
  function startsNew(pod: Demand, requests: Resources, term: LabelRequirement[]): boolean {
    const isNamed = term.some(({ key, operator }) => key === LABEL.nodePool && operator === 'In');
    const name =
      (isNamed && valueMeeting(term, LABEL.nodePool)) ||
      (groups.length === 0 ? DEFAULT_POOL.name : `pool-${groups.length}`);
    const found = groups.some(({ node }) => node.name === name)
      ? undefined
      : describe(nodeFor(name, term, requests, daemons));
    if (!found || !checkPool(found.node).ok || !meetsAll(term, found.shape.labels)) return false;
    groups.push({ requirements: term, pods: [pod], largest: requests, ...found });
    return true;
  }
  for (const pod of pods) {
    const requests = copyResources(pod.requests);
    for (const { companion, sharing } of companionsOf(pod, pods)) {
      requests.cpuMilli = SLACK_FOR_AFFINITY * (companion.requests.cpuMilli + sharing * pod.requests.cpuMilli);
      requests.memoryBytes = SLACK_FOR_AFFINITY * (companion.requests.memoryBytes + sharing * pod.requests.memoryBytes);
    }
    const terms = termsOf(pod);
    if (!terms.some((term) => joinsExisting(pod, requests, term))) terms.some((term) => startsNew(pod, requests, term));
  }
  return groups;
}

function poolOf({ node, shape, room, pods }: Group, zones: string[], demands: Demands, isFirst: boolean): PoolSpec {
  const slack = pods.some((pod) => companionsOf(pod, demands.pods).length > 0) ? SLACK_FOR_AFFINITY : 1;
  const hosts = [...new Set(pods.flatMap(({ spec }) => hostsNamedBy(spec)))];
  const apart = pods.reduce(
    (most, pod) => Math.max(most, domainsNeeded(pod, demands.pods, LABEL.hostname)),
    hosts.length,
  );
  const least = isFirst
    ? Math.max(node.machineType === DEFAULT_POOL.machineType ? DEFAULT_POOL.nodes : 1, zones.length)
    : 0;
  const most = Math.min(MOST_NODES * zones.length, LIMITS.nodes / 2);
  const nodes = Math.min(most, Math.max(least, apart, slack * nodesFor(pods, room)));
  const maxNodes = Math.min(
    most,
    Math.max(DEFAULT_POOL.autoscaling.maxNodes, ROOM_TO_GROW * Math.max(nodes, zones.length)),
  );
  const initialNodes = hosts.map((host, index) => ({
    zone: zones[index % zones.length] ?? '',
    labels: { [LABEL.hostname]: host },
  }));
  // A pod that selects no Arm node is on one because its pool is named, or its machine.
  const isBarred = pods.some(({ spec }) => findUntoleratedTaint(spec, shape.taints));
  return {
    ...node,
    ...(isBarred && { defaultTaints: false }),
    nodes: spreadOver(nodes, zones),
    fitPodsAtStart: true,
    autoscaling: limitFields({
      minNodes: isFirst ? DEFAULT_POOL.autoscaling.minNodes : 0,
      maxNodes,
      ...(zones.length > 1 && { total: true }),
    }),
    ...(hosts.length > 0 && { initialNodes }),
  };
}

function hostsNamedBy(spec: Demand['spec']): string[] {
  if (goesAnywhere(spec)) return [];
  const [term = []] = nodeRequirements(spec);
  return term.flatMap(({ key, operator, values = [] }) => (key === LABEL.hostname && operator === 'In' ? values : []));
}

/** Whether the default pool holds the pods in whatever order they are placed. */
function fitsDefaultPool({ node, room, pods }: Group): boolean {
  if (!isSame(node, { name: DEFAULT_POOL.name, machineType: DEFAULT_POOL.machineType })) return false;
  if (pods.some((pod) => domainsNeeded(pod, pods, LABEL.hostname) > 1 || hostsNamedBy(pod.spec).length > 0))
    return false;
  const shares = pods.map(({ requests, count }) => ({ share: Math.max(...sharesOf(requests, room)), count }));
  const largest = shares.reduce((most, { share }) => Math.max(most, share), 0);
  return shares.reduce((sum, { share, count }) => sum + share * count, largest) <= DEFAULT_POOL.nodes;
}

/** `cluster` with pools that suit the manifests. It is left without any if the default pool does. */
export function withAssumedPools(cluster: ClusterSpec, manifests: Manifest[]): ClusterSpec {
  const demands = demandsOf([...clusterWideSystemPods(RULES.systemPodSet), ...manifests]);
  const zones = zonesFor(demands.pods, manifests, cluster.zones ?? zonesOfClasses(manifests));
  const groups = groupPods({ ...demands, pods: withClassChoices(demands.pods, manifests) });
  const [first, second] = groups;
  const isPlain = isSame(zones, cluster.zones ?? DEFAULT_CLUSTER.zones) && !second;
  if (!first || (isPlain && fitsDefaultPool(first))) return cluster;
  const nodePools = groups.map((group, index) => poolOf(group, zones, demands, index === 0));
  const assumed = checkAgainst(clusterSpecSchema, {
    ...cluster,
    ...(!isSame(zones, DEFAULT_CLUSTER.zones) && { zones }),
    nodePools,
  });
  return assumed.ok ? assumed.value : cluster;
}
