import { groupBy } from '../../kube/group-by';
import { USUAL_MAX_PODS } from '../../gke/allocatable';
import { disksOfNode, type Disks } from '../../gke/ephemeral-storage';
import { GI, isQuantity, toMilli, toUnits } from '../../kube/quantity';
import { fieldsAt, fieldsListed, type Fields } from '../../kube/schema/plain-data';
import { minorOf, plainVersion } from '../../kube/version';
import { EPHEMERAL_STORAGE, GPU_RESOURCE, LABEL } from '../../kube/well-known';
import { DEFAULT_CLUSTER } from '../cluster-spec';
import { noteOn, type ImportNote, type Remark } from '../import/notes';
import { textOf, type SourceObject } from '../import/objects';
import { isLasting, labelsIn, type Marks } from './node-marks';
import type { PoolDraft } from './pool-draft';

// Pools from the output of `kubectl get nodes -o yaml`.

/** With GPU sharing, a node counts each GPU this many times. */
const GPU_CLIENTS = 'cloud.google.com/gke-max-shared-clients-per-gpu';

export const isNode = ({ raw }: SourceObject): boolean => raw.kind === 'Node' && !textOf(raw.apiVersion)?.includes('/');

const labelsOf = ({ raw }: SourceObject): Fields => fieldsAt(raw, 'metadata', 'labels');
const labelOf = (node: SourceObject, ...keys: string[]): string | undefined =>
  keys.map((key) => textOf(labelsOf(node)[key])).find(Boolean);
const machineOf = (node: SourceObject): string =>
  labelOf(node, LABEL.instanceType, 'beta.kubernetes.io/instance-type') ?? '';

/** Nodes of other clouds have no pool label, and are grouped by machine. */
const poolOf = (node: SourceObject): string =>
  labelOf(node, LABEL.nodePool) ??
  (machineOf(node)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-') ||
    'nodes');

const zoneOf = (node: SourceObject): string =>
  labelOf(node, LABEL.zone, 'failure-domain.beta.kubernetes.io/zone', 'topology.gke.io/zone') ??
  DEFAULT_CLUSTER.zones[0] ??
  '';

/** Simulated nodes have names of their own, so a host's name is kept only if a pod selects it. */
function marksOf(node: SourceObject, selectedHosts: ReadonlySet<string>): Marks {
  const labels = labelsIn(labelsOf(node));
  if (!selectedHosts.has(labels[LABEL.hostname] ?? '')) delete labels[LABEL.hostname];
  const taints = fieldsListed(fieldsAt(node.raw, 'spec').taints).filter(isLasting);
  return { zone: zoneOf(node), labels, taints: taints.map(({ key, value, effect }) => ({ key, value, effect })) };
}

function sizesOf(nodes: SourceObject[]): { zones: string[]; nodes: number | Record<string, number> } {
  const counts = new Map<string, number>();
  for (const node of nodes) {
    const zone = zoneOf(node);
    counts.set(zone, (counts.get(zone) ?? 0) + 1);
  }
  const [size = 0, otherSize] = new Set(counts.values());
  return { zones: [...counts.keys()].toSorted(), nodes: otherSize === undefined ? size : Object.fromEntries(counts) };
}

function disksOf(node: SourceObject): Disks {
  const [capacity, allocatable] = ['capacity', 'allocatable'].map((part) => {
    const quantity = fieldsAt(node.raw, 'status', part)[EPHEMERAL_STORAGE];
    return isQuantity(quantity) ? toUnits(quantity) : undefined;
  });
  const hasLocalSsds = labelsOf(node)['cloud.google.com/gke-ephemeral-storage-local-ssd'] === 'true';
  return capacity ? disksOfNode(capacity, allocatable, hasLocalSsds) : {};
}

function draftOf(
  name: string,
  first: SourceObject,
  nodes: SourceObject[],
  selectedHosts: ReadonlySet<string>,
): PoolDraft {
  const isMixed = nodes.some((node) => machineOf(node) !== machineOf(first));
  const remarks: Remark[] = isMixed ? [{ code: 'pool-mixed-machines', values: {} }] : [];
  const { cpu, memory, pods, [GPU_RESOURCE]: gpuUnits } = fieldsAt(first.raw, 'status', 'capacity');
  const labels = labelsIn(labelsOf(first));
  const gpus = isQuantity(gpuUnits) ? Math.ceil(toUnits(gpuUnits) / (Number(labels[GPU_CLIENTS]) || 1)) : 0;
  const gpuType = labels[LABEL.accelerator];
  const preemptible = labels[LABEL.preemptible] === 'true' && labels[LABEL.spot] !== 'true';
  // A low limit elsewhere than on GKE leaves no room for GKE's own pods.
  const maxPods = Math.max(
    isQuantity(pods) ? toUnits(pods) : USUAL_MAX_PODS,
    labels[LABEL.nodePool] ? 0 : USUAL_MAX_PODS,
  );
  return {
    origin: { ...first, object: { kind: 'NodePool', name } },
    name,
    machineType: machineOf(first),
    arch: labels[LABEL.arch],
    size:
      isQuantity(cpu) && isQuantity(memory)
        ? { vcpu: toMilli(cpu) / 1000, memoryGiB: toUnits(memory) / GI }
        : undefined,
    gpu: gpuType || gpus > 0 ? { type: gpuType ?? 'GPU', count: gpus || 1 } : undefined,
    ...sizesOf(nodes),
    spot: preemptible || labels[LABEL.spot] === 'true',
    preemptible,
    ...disksOf(first),
    maxPodsPerNode: maxPods === USUAL_MAX_PODS ? undefined : maxPods,
    marks: nodes.map((node) => marksOf(node, selectedHosts)),
    remarks,
  };
}

/** That of the newest kubelet. The control plane is upgraded first, so it is no older. */
export function versionOfNodes(nodes: SourceObject[]): string | undefined {
  return nodes
    .flatMap(({ raw }) => plainVersion(textOf(fieldsAt(raw, 'status', 'nodeInfo').kubeletVersion)) ?? [])
    .toSorted((a, b) => minorOf(b) - minorOf(a))[0];
}

export function poolsOfNodes(
  sources: SourceObject[],
  selectedHosts: ReadonlySet<string>,
): { drafts: PoolDraft[]; notes: ImportNote[] } {
  // A node that was pasted twice counts once.
  const pools = groupBy(new Map(sources.map((source) => [source.object.name, source])).values(), poolOf);
  return {
    drafts: [...pools].map(([name, nodes]) => draftOf(name, nodes[0], nodes, selectedHosts)),
    notes: sources.map((node) => noteOn(node, { code: 'folded', values: { owner: `NodePool ${poolOf(node)}` } })),
  };
}
