import { GI, isQuantity, toMilli, toUnits } from '../../kube/quantity';
import { GPU_RESOURCE, isSystemKey, LABEL, TAINT } from '../../kube/well-known';
import { DEFAULT_CLUSTER } from '../cluster-spec';
import { noteOn, type ImportNote, type Remark } from '../import/notes';
import { textOf, type SourceObject } from '../import/objects';
import { fieldsAt, fieldsListed, type Fields } from '../plain-data';
import type { PoolDraft } from './pool-draft';

// Pools from the output of `kubectl get nodes -o yaml`.

const PREEMPTIBLE = 'cloud.google.com/gke-preemptible';
/** Keys in Kubernetes' and GKE's own domains that people choose, and select nodes by. */
const CHOSEN_KEY =
  /^(?:node-(?:role|restriction)\.kubernetes\.io|sandbox\.gke\.io)\/|\/(?:compute-class|gke-preemptible)$/;
/** These tell of a node's state, not of its pool. */
const PASSING_TAINT = /^node\.(?:cloudprovider\.)?kubernetes\.io\/|impending-node-termination$/;
const MOST_KEYS_SHOWN = 5;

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

function ownLabels(node: SourceObject): Fields[] {
  const entries = Object.entries(labelsOf(node)).filter(([key]) => !isSystemKey(key) || CHOSEN_KEY.test(key));
  return entries.map(([key, value]) => ({ key, value: value ?? '' }));
}

function ownTaints({ raw }: SourceObject): Fields[] {
  const { taints } = fieldsAt(raw, 'spec');
  const passing: unknown[] = [TAINT.toBeDeleted, TAINT.deletionCandidate, GPU_RESOURCE];
  return fieldsListed(taints)
    .filter(({ key }) => !passing.includes(key) && !PASSING_TAINT.test(textOf(key) ?? ''))
    .map(({ key, value, effect }) => ({ key, value, effect }));
}

/** What every node has belongs to the pool. */
function sortOut(lists: Fields[][]): { shared: Fields[]; oddKeys: string[] } {
  const counts = new Map<string, { item: Fields; count: number }>();
  for (const item of lists.flat()) {
    const identity = JSON.stringify(item);
    counts.set(identity, { item, count: (counts.get(identity)?.count ?? 0) + 1 });
  }
  const all = [...counts.values()];
  return {
    shared: all.filter(({ count }) => count >= lists.length).map(({ item }) => item),
    oddKeys: all.filter(({ count }) => count < lists.length).map(({ item }) => textOf(item.key) ?? ''),
  };
}

function sizesOf(nodes: SourceObject[]): { zones: string[]; nodes: number | Record<string, number> } {
  const counts = new Map<string, number>();
  for (const node of nodes) {
    const zone = labelOf(node, LABEL.zone, 'failure-domain.beta.kubernetes.io/zone') ?? DEFAULT_CLUSTER.zones[0] ?? '';
    counts.set(zone, (counts.get(zone) ?? 0) + 1);
  }
  const [size = 0, otherSize] = new Set(counts.values());
  return { zones: [...counts.keys()].toSorted(), nodes: otherSize === undefined ? size : Object.fromEntries(counts) };
}

function draftOf(name: string, first: SourceObject, nodes: SourceObject[]): PoolDraft {
  const [labels, taints] = [sortOut(nodes.map(ownLabels)), sortOut(nodes.map(ownTaints))];
  const isCordoned = nodes.some(({ raw }) => fieldsAt(raw, 'spec').unschedulable === true);
  const keys = new Set([...labels.oddKeys, ...taints.oddKeys, ...(isCordoned ? [TAINT.unschedulable] : [])]);
  if (nodes.some((node) => machineOf(node) !== machineOf(first))) keys.add(LABEL.instanceType);
  const remarks: Remark[] =
    keys.size > 0 ? [{ code: 'node-unlike-pool', values: { keys: [...keys].slice(0, MOST_KEYS_SHOWN) } }] : [];
  const { cpu, memory, [GPU_RESOURCE]: gpus } = fieldsAt(first.raw, 'status', 'capacity');
  const gpuType = labelOf(first, LABEL.accelerator);
  return {
    origin: { ...first, object: { kind: 'NodePool', name } },
    name,
    machineType: machineOf(first),
    size:
      isQuantity(cpu) && isQuantity(memory)
        ? { vcpu: toMilli(cpu) / 1000, memoryGiB: toUnits(memory) / GI }
        : undefined,
    gpu: gpuType ? { type: gpuType, count: (isQuantity(gpus) && toUnits(gpus)) || 1 } : undefined,
    fields: {
      ...sizesOf(nodes),
      spot: [LABEL.spot, PREEMPTIBLE].some((key) => [true, 'true'].some((yes) => labelsOf(first)[key] === yes)),
      labels: Object.fromEntries(labels.shared.map(({ key, value }) => [key, value])),
      taints: taints.shared,
    },
    remarks,
  };
}

export function poolsOfNodes(sources: SourceObject[]): { drafts: PoolDraft[]; notes: ImportNote[] } {
  const pools = new Map<string, [SourceObject, ...SourceObject[]]>();
  // A node that was pasted twice counts once.
  for (const node of new Map(sources.map((source) => [source.object.name, source])).values()) {
    if (!pools.get(poolOf(node))?.push(node)) pools.set(poolOf(node), [node]);
  }
  return {
    drafts: [...pools].map(([name, nodes]) => draftOf(name, nodes[0], nodes)),
    notes: sources.map((node) => noteOn(node, { code: 'folded', values: { owner: `NodePool ${poolOf(node)}` } })),
  };
}
