import { CA_PARAMETERS, NAP_PARAMETERS } from './parameters/node-autoscalers';
import type { Parameter } from './parameters/parameter';
import { HPA_PARAMETERS, VPA_PARAMETERS } from './parameters/pod-autoscalers';
import { WORLD_PARAMETERS } from './parameters/world';

export const RULE_SETS = ['gke-2026', 'gke-2021'] as const;
export type RuleSet = (typeof RULE_SETS)[number];

/** The version of Kubernetes that GKE had in each rule set's year. */
const KUBERNETES_VERSIONS: Record<RuleSet, string> = { 'gke-2026': '1.37', 'gke-2021': '1.21' };

export function kubernetesVersionOf(settings: { rules?: RuleSet; kubernetesVersion?: string }): string {
  return settings.kubernetesVersion ?? KUBERNETES_VERSIONS[settings.rules ?? RULE_SETS[0]];
}

export const PARAMETER_GROUPS = {
  world: WORLD_PARAMETERS,
  hpa: HPA_PARAMETERS,
  vpa: VPA_PARAMETERS,
  ca: CA_PARAMETERS,
  nap: NAP_PARAMETERS,
};

export const PARAMETERS = {
  ...WORLD_PARAMETERS,
  ...HPA_PARAMETERS,
  ...VPA_PARAMETERS,
  ...CA_PARAMETERS,
  ...NAP_PARAMETERS,
};

export type ParameterName = keyof typeof PARAMETERS;

/** Every parameter's value in a run. */
export type Rules = { readonly [Name in ParameterName]: (typeof PARAMETERS)[Name]['value'] };

/** V8 boxes the integers of an object that also has fractions, and every time derived from them would be boxed too. */
const unboxed = (value: unknown): unknown => (Number.isInteger(value) ? Math.trunc(Number(value)) : value);

export function resolveRules(ruleSet: RuleSet, overrides: Partial<Rules> = {}): Rules {
  const table = Object.entries<Parameter>(PARAMETERS).map(([name, { value, in2021 }]) => [
    name,
    unboxed(ruleSet === 'gke-2021' ? (in2021 ?? value) : value),
  ]);
  return { ...(Object.fromEntries(table) as Rules), ...overrides };
}
