import { sumBy } from 'es-toolkit';
import { canonicalLabel } from '../../gke/node-labels';
import { inOrder, LabelIndex } from '../../kube/label-index';
import type { PodAffinity, PodAffinityTerm, TopologySpreadConstraint } from '../../kube/objects/placement';
import type { PodSpec } from '../../kube/objects/pod';
import { termSelects } from '../../kube/pod-affinity';
import { LABEL } from '../../kube/well-known';
import { goesAnywhere, type Demand } from './pod-demands';

// How many hosts and zones a workload's inter-pod rules require.

/** A workload that spreads over zones is assumed to be in a regional cluster. */
const REGIONAL_ZONES = 3;

const required = (affinity: PodAffinity | undefined): PodAffinityTerm[] =>
  affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
const hardSpread = (spec: PodSpec): TopologySpreadConstraint[] =>
  spec.topologySpreadConstraints?.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule') ?? [];
const over = <Rule extends { topologyKey: string }>(rules: Rule[], key: string): Rule[] =>
  rules.filter(({ topologyKey }) => canonicalLabel(topologyKey) === key);

const hostPortsOf = ({ spec }: Demand): number[] =>
  spec.containers.flatMap(({ ports = [] }) => ports.flatMap(({ hostPort }) => hostPort || []));

interface Census {
  byLabel: LabelIndex<number>;
  podsByHostPort: Map<number, number>;
  /** Many workloads may have the same term, such as one that selects a whole tier. */
  byTerm: Map<string, Selection>;
}

interface Selection {
  demands: Set<Demand>;
  pods: number;
}

const censuses = new WeakMap<Demand[], Census>();

function censusOf(pods: Demand[]): Census {
  let census = censuses.get(pods);
  if (census) return census;
  censuses.set(pods, (census = { byLabel: new LabelIndex(), podsByHostPort: new Map(), byTerm: new Map() }));
  const { byLabel, podsByHostPort } = census;
  for (const [position, pod] of pods.entries()) {
    byLabel.add(pod, position);
    for (const port of new Set(hostPortsOf(pod))) podsByHostPort.set(port, (podsByHostPort.get(port) ?? 0) + pod.count);
  }
  return census;
}

function selectedBy(term: PodAffinityTerm, pod: Demand, pods: Demand[]): Selection {
  const [{ byLabel, byTerm }, { labelSelector }] = [censusOf(pods), term];
  const key = JSON.stringify([pod.namespace, term, (term.matchLabelKeys ?? term.mismatchLabelKeys) && pod.labels]);
  let selection = byTerm.get(key);
  if (selection) return selection;
  const demands = inOrder(pods, labelSelector ? byLabel.candidates(null, labelSelector) : []).filter((other) =>
    termSelects(term, pod, other),
  );
  byTerm.set(key, (selection = { demands: new Set(demands), pods: sumBy(demands, ({ count }) => count) }));
  return selection;
}

/** The labels without which a node cannot take the pod. */
export const topologyKeysOf = (spec: PodSpec): string[] =>
  [...hardSpread(spec), ...required(spec.affinity?.podAffinity)].map(({ topologyKey }) => topologyKey);

/** How many values of the label the cluster needs for these pods. Zero if they have no such rule. */
export function domainsNeeded(pod: Demand, pods: Demand[], key: string, zonesOfSpread = REGIONAL_ZONES): number {
  if (goesAnywhere(pod.spec) && !pod.spec.containers.some(({ ports }) => ports)) return 0;
  const apart = over(required(pod.spec.affinity?.podAntiAffinity), key).map((term) => {
    const others = selectedBy(term, pod, pods);
    if (others.demands.has(pod)) return others.pods;
    // Its own pods may be together, but the others can take every domain that they need for themselves.
    return others.demands.size === 0 ? 0 : 1 + others.pods;
  });
  const spread = over(hardSpread(pod.spec), key).map(({ minDomains = 1 }) =>
    Math.max(minDomains, key === LABEL.zone ? zonesOfSpread : 1),
  );
  const ports = key === LABEL.hostname ? hostPortsOf(pod) : [];
  return Math.max(0, ...apart, ...spread, ...ports.map((port) => censusOf(pods).podsByHostPort.get(port) ?? 0));
}

/** The pods that it must share a host with, and how many of its own go beside each. */
export function companionsOf(pod: Demand, pods: Demand[]): { companion: Demand; sharing: number }[] {
  if (!pod.spec.affinity) return [];
  return over(required(pod.spec.affinity.podAffinity), LABEL.hostname).flatMap((term) => {
    const [companion] = selectedBy(term, pod, pods).demands;
    if (!companion) return [];
    return {
      companion,
      sharing: companion === pod ? pod.count - 1 : Math.ceil(pod.count / Math.max(1, companion.count)),
    };
  });
}
