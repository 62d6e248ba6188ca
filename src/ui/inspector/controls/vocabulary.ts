import type { ConfigView, NodeView } from '../../../engine/views/views';
import { nodeShape } from '../../../gke/node-shape';
import { resolveRules } from '../../../gke/rules';
import { isWorkload, podTemplateOf } from '../../../kube/manifests';
import type { Labels } from '../../../kube/selectors';
import { formatTaint, type Taint } from '../../../kube/taints';
import { LABEL } from '../../../kube/well-known';

export type LabelValues = ReadonlyMap<string, readonly string[]>;

/** Values that exist in the cluster, for suggestions in forms. */
export interface Vocabulary {
  nodeLabels: LabelValues;
  /** The labels commonly used for placement: custom labels, the pool name and Spot. */
  notableLabels: [key: string, value: string][];
  podLabels: LabelValues;
  taints: Taint[];
}

function valuesByKey(sets: (Labels | undefined)[]): LabelValues {
  const values = new Map<string, string[]>();
  for (const [key, value] of sets.flatMap((labels) => Object.entries(labels ?? {}))) {
    values.set(key, [...new Set([...(values.get(key) ?? []), value])]);
  }
  return values;
}

export function vocabularyOf({ pools, settings, manifests }: ConfigView, nodes: NodeView[]): Vocabulary {
  const rules = resolveRules(settings.rules, settings.parameters);
  const shapes = pools.flatMap((pool) => pool.zones.map((zone) => nodeShape(pool, zone, rules)));
  const ownLabels = nodes.map((node) => node.ownLabels);
  const taints = [...shapes.flatMap((shape) => shape.taints), ...nodes.flatMap((node) => node.ownTaints)];
  const notable = valuesByKey([
    ...pools.map((pool) => pool.labels),
    ...ownLabels,
    ...pools.map((pool) => ({
      [LABEL.nodePool]: pool.name,
      ...(pool.spot && { [pool.preemptible ? LABEL.preemptible : LABEL.spot]: 'true' }),
    })),
  ]);
  return {
    nodeLabels: valuesByKey([...pools.map((pool) => pool.labels), ...ownLabels, ...shapes.map(({ labels }) => labels)]),
    notableLabels: [...notable].flatMap(([key, values]) => values.map((value): [string, string] => [key, value])),
    podLabels: valuesByKey(manifests.filter(isWorkload).map((workload) => podTemplateOf(workload).metadata?.labels)),
    taints: [...new Map(taints.map((taint) => [formatTaint(taint), taint])).values()],
  };
}

/** `web`, or else the first of `web-2`, `web-3`, ... that is free. */
export function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let suffix = 2; taken.includes(name); suffix++) name = `${wanted}-${suffix}`;
  return name;
}
