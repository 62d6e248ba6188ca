import { requiredNodeTerms } from '../../kube/node-affinity';
import type { PodSpec } from '../../kube/objects/pod';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import { isSystemKey, LABEL } from '../../kube/well-known';
import type { InvalidRequirement } from './evidence';

/** The values that a pod accepts for each required label. An empty list means any value. */
export type Demands = ReadonlyMap<string, readonly string[]>;

/** Auto-provisioning merges the terms of the affinity, though they are alternatives. For each key the last `In` wins. */
export function demandsOf(spec: PodSpec): Demands {
  const demands = new Map(Object.entries(spec.nodeSelector ?? {}).map(([key, value]) => [key, [value]]));
  for (const { matchExpressions = [] } of requiredNodeTerms(spec) ?? []) {
    for (const { key, operator, values = [] } of matchExpressions) {
      if (operator === 'In') demands.set(key, [...new Set(values)]);
      else if (operator === 'Exists' && !demands.has(key)) demands.set(key, []);
    }
  }
  return demands;
}

/** Most labels steer auto-provisioning only if the pod asks for exactly one value. */
export function singleValue(demands: Demands, key: string): string | undefined {
  const values = demands.get(key);
  return values?.length === 1 ? values[0] : undefined;
}

/** A custom or sandbox label goes on a new pool only together with the matching taint, for which a toleration must name the key. */
export function separationOf(
  demands: Demands,
  { tolerations = [] }: PodSpec,
): { labels: Labels; taints: Taint[] } | InvalidRequirement {
  const taints: Required<Taint>[] = [];
  for (const key of [...demands.keys()].filter((each) => !isSystemKey(each) || each === LABEL.sandbox).sort()) {
    const value = singleValue(demands, key);
    if (value === undefined) return { code: 'separation', key, value: null };
    const named = tolerations.filter(
      (each) => each.key === key && (each.operator === 'Exists' || (each.value ?? '') === value),
    );
    const effects = (['NoSchedule', 'NoExecute'] as const).filter((effect) =>
      named.some((each) => (each.effect || 'NoSchedule') === effect),
    );
    if (effects.length === 0) return { code: 'separation', key, value };
    taints.push(...effects.map((effect) => ({ key, value, effect })));
  }
  return { labels: Object.fromEntries(taints.map(({ key, value }) => [key, value])), taints };
}

const DISCOUNTS = ['spot', 'preemptible'] as const;
export type Discount = (typeof DISCOUNTS)[number];

export const discountTaint = (discount: Discount): Taint => ({
  key: LABEL[discount],
  value: 'true',
  effect: 'NoSchedule',
});

/** The toleration must name the key: one that tolerates every taint does not ask for Spot. */
export const toleratedDiscount = ({ tolerations = [] }: PodSpec): Discount | undefined =>
  DISCOUNTS.find((discount) =>
    tolerations.some(
      ({ key, operator, value, effect }) =>
        key === LABEL[discount] && (operator === 'Exists' || value === 'true') && (!effect || effect === 'NoSchedule'),
    ),
  );

export const selectedDiscount = (demands: Demands): Discount | undefined =>
  DISCOUNTS.find((discount) => demands.has(LABEL[discount]) || singleValue(demands, LABEL.provisioning) === discount);
