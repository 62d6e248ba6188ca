import { USUAL_MAX_PODS } from '../../gke/allocatable';
import { canonicalLabel, nodeLabels } from '../../gke/node-labels';
import { defaultTaintsOf, type NodeConfig } from '../../gke/node-shape';
import type { Fields } from '../../kube/schema/plain-data';
import type { Labels } from '../../kube/selectors';
import { LABEL, TAINT } from '../../kube/well-known';
import { textOf } from '../import/objects';

/** The labels and taints of a real node, or of a pool's description. */
export interface Marks {
  zone: string;
  labels: Labels;
  taints: Fields[];
}

/** Taints for a node's state, or that last only until an agent on the node has started. */
const PASSING_TAINT =
  /^node\.(?:cloudprovider\.)?kubernetes\.io\/|^readiness\.k8s\.io\/|\.cluster-autoscaler\.kubernetes\.io\/|impending-node-termination$|agent-not-ready$/;

export const isLasting = ({ key }: Fields): boolean =>
  key !== TAINT.toBeDeleted &&
  key !== TAINT.deletionCandidate &&
  key !== TAINT.defragCandidate &&
  !PASSING_TAINT.test(textOf(key) ?? '');

/** YAML reads an unquoted `true` or `8` as other than text. */
export const labelsIn = (raw: Fields): Labels =>
  Object.fromEntries(
    Object.entries(raw).map(([key, value]) => [
      key,
      typeof value === 'boolean' ? String(value) : (textOf(value) ?? ''),
    ]),
  );

/**
 * Only labels that a simulated node would not get anyway are kept, so that the others follow later changes to the pool.
 */
function unusualLabels({ zone, labels }: Marks, config: NodeConfig): [string, string][] {
  const usual = nodeLabels(config, zone, config.maxPodsPerNode ?? USUAL_MAX_PODS);
  return Object.entries(labels).filter(([key, value]) => {
    const canonical = canonicalLabel(key);
    return value !== ((canonical === key ? undefined : labels[canonical]) ?? usual[key]);
  });
}

/** The items common to all lists, and the remainder of each list. */
function sortOut<T>(lists: T[][]): { shared: T[]; rest: T[][] } {
  const counts = new Map<string, number>();
  for (const identity of lists.flat().map((item) => JSON.stringify(item)))
    counts.set(identity, (counts.get(identity) ?? 0) + 1);
  const isShared = (item: T): boolean => (counts.get(JSON.stringify(item)) ?? 0) >= lists.length;
  return {
    shared: lists[0]?.filter(isShared) ?? [],
    rest: lists.map((list) => list.filter((item) => !isShared(item))),
  };
}

/** The fields of a pool that give its nodes these marks. */
export function markFields(nodes: Marks[], config: NodeConfig): Fields {
  const defaults = defaultTaintsOf(config);
  const hasDefaults = defaults.every(({ key }) =>
    nodes.some(({ taints }) => taints.some((taint) => taint.key === key)),
  );
  const isDefault = ({ key, value, effect }: Fields): boolean =>
    hasDefaults && defaults.some((taint) => taint.key === key && taint.value === value && taint.effect === effect);
  const taints = sortOut(nodes.map((node) => node.taints.filter((taint) => !isDefault(taint))));
  const all = nodes.map((node) => unusualLabels(node, config));
  // A hostname label belongs to its node, even in a pool of one.
  const labels = sortOut(all.map((list) => list.filter(([key]) => key !== LABEL.hostname)));
  const entries = nodes.map(({ zone }, index) => {
    const own = [...(labels.rest[index] ?? []), ...(all[index] ?? []).filter(([key]) => key === LABEL.hostname)];
    const ownTaints = taints.rest[index] ?? [];
    return {
      zone,
      labels: own.length > 0 ? Object.fromEntries(own) : undefined,
      taints: ownTaints.length > 0 ? ownTaints : undefined,
    };
  });
  // Entries go to a zone's nodes in order, so the plain nodes before a marked one need theirs too.
  const lastMarked = new Map(
    entries.flatMap((each, index) => ((each.labels ?? each.taints) ? [[each.zone, index]] : [])),
  );
  const initialNodes = entries.filter(({ zone }, index) => index <= (lastMarked.get(zone) ?? -1));
  return {
    labels: Object.fromEntries(labels.shared),
    taints: taints.shared,
    initialNodes,
    ...(!hasDefaults && { defaultTaints: false }),
  };
}
