import { canonicalLabel } from '../../gke/node-labels';
import { inOrder, LabelIndex } from '../../kube/label-index';
import {
  coversNamespace,
  type PodAffinity,
  type PodAffinityTerm,
  type TopologySpreadConstraint,
} from '../../kube/objects/placement';
import type { PodSpec } from '../../kube/objects/pod';
import { matchesSelector } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import type { Demand } from './pod-demands';

// How many hosts and zones a workload's inter-pod rules require.

/** A workload that spreads over zones is assumed to be in a regional cluster. */
const REGIONAL_ZONES = 3;

const required = (affinity: PodAffinity | undefined): PodAffinityTerm[] =>
  affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
const hardSpread = (spec: PodSpec): TopologySpreadConstraint[] =>
  spec.topologySpreadConstraints?.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule') ?? [];
const over = <Rule extends { topologyKey: string }>(rules: Rule[], key: string): Rule[] =>
  rules.filter(({ topologyKey }) => canonicalLabel(topologyKey) === key);

const indexes = new WeakMap<Demand[], LabelIndex<number>>();

function indexOf(pods: Demand[]): LabelIndex<number> {
  let index = indexes.get(pods);
  if (index) return index;
  indexes.set(pods, (index = new LabelIndex()));
  for (const [position, pod] of pods.entries()) index.add(pod, position);
  return index;
}

function selectedBy(term: PodAffinityTerm, pod: Demand, pods: Demand[]): Demand[] {
  const { labelSelector } = term;
  return inOrder(pods, labelSelector ? indexOf(pods).candidates(null, labelSelector) : []).filter(
    ({ namespace, labels }) =>
      coversNamespace(term, pod.namespace, namespace) && matchesSelector(labelSelector, labels),
  );
}

const total = (pods: Demand[]): number => pods.reduce((sum, { count }) => sum + count, 0);
const hostPortsOf = ({ spec }: Demand): number[] =>
  spec.containers.flatMap(({ ports = [] }) => ports.flatMap(({ hostPort }) => hostPort || []));

/** The labels without which a node cannot take the pod. */
export const topologyKeysOf = (spec: PodSpec): string[] =>
  [...hardSpread(spec), ...required(spec.affinity?.podAffinity)].map(({ topologyKey }) => topologyKey);

/** How many values of the label the cluster needs for these pods. Zero if they have no such rule. */
export function domainsNeeded(pod: Demand, pods: Demand[], key: string, zonesOfSpread = REGIONAL_ZONES): number {
  const apart = over(required(pod.spec.affinity?.podAntiAffinity), key).map((term) => {
    const others = selectedBy(term, pod, pods);
    if (others.includes(pod)) return total(others);
    // Its own pods may be together, but the others can take every domain that they need for themselves.
    return others.length === 0 ? 0 : 1 + total(others);
  });
  const spread = over(hardSpread(pod.spec), key).map(({ minDomains = 1 }) =>
    Math.max(minDomains, key === LABEL.zone ? zonesOfSpread : 1),
  );
  const ports = key === LABEL.hostname ? hostPortsOf(pod) : [];
  return Math.max(
    0,
    ...apart,
    ...spread,
    ...ports.map((port) => total(pods.filter((other) => hostPortsOf(other).includes(port)))),
  );
}

/** The pods that it must share a host with, and how many of its own go beside each. */
export function companionsOf(pod: Demand, pods: Demand[]): { companion: Demand; sharing: number }[] {
  return over(required(pod.spec.affinity?.podAffinity), LABEL.hostname).flatMap((term) => {
    const [companion] = selectedBy(term, pod, pods);
    if (!companion) return [];
    return {
      companion,
      sharing: companion === pod ? pod.count - 1 : Math.ceil(pod.count / Math.max(1, companion.count)),
    };
  });
}
