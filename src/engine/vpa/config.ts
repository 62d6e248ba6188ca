import type { VpaContainerPolicy, VpaMode, VpaResource, VpaSpec } from '../../kube/objects/autoscalers';
import type { LimitRangeItem } from '../../kube/objects/policies';
import { mapAmounts, parseAmounts, VPA_RESOURCES, type Amounts } from './amounts';

export interface ContainerPolicy {
  readonly containerName: string;
  readonly off: boolean;
  readonly minAllowed: Amounts;
  readonly maxAllowed: Amounts;
  readonly resources: readonly VpaResource[];
  readonly requestsOnly: boolean;
}

export type EvictionRequirements = NonNullable<NonNullable<VpaSpec['updatePolicy']>['evictionRequirements']>;

/** A VPA's spec with its quantities parsed. */
export interface VpaConfig {
  readonly mode: VpaMode;
  /** Null leaves it to the rule set. */
  readonly minReplicas: number | null;
  readonly requirements: EvictionRequirements;
  readonly policies: readonly ContainerPolicy[];
}

export interface LimitBounds {
  readonly min: Amounts;
  readonly max: Amounts;
  readonly defaultLimit: Amounts;
}

/** A namespace's LimitRanges, combined by type. */
export interface LimitRanges {
  readonly container: LimitBounds | null;
  readonly pod: LimitBounds | null;
}

function parsePolicy(policy: VpaContainerPolicy): ContainerPolicy {
  return {
    containerName: policy.containerName,
    off: policy.mode === 'Off',
    minAllowed: parseAmounts(policy.minAllowed),
    maxAllowed: parseAmounts(policy.maxAllowed),
    resources: policy.controlledResources ?? VPA_RESOURCES,
    requestsOnly: policy.controlledValues === 'RequestsOnly',
  };
}

const DEFAULT_POLICY = parsePolicy({ containerName: '*' });

export function parseVpa({ updatePolicy, resourcePolicy }: Omit<VpaSpec, 'targetRef'>): VpaConfig {
  return {
    mode: updatePolicy?.updateMode ?? 'Auto',
    minReplicas: updatePolicy?.minReplicas ?? null,
    requirements: updatePolicy?.evictionRequirements ?? [],
    policies: resourcePolicy?.containerPolicies?.map(parsePolicy) ?? [],
  };
}

/** The container's own entry, else `*`. The two are never merged. */
export function policyFor({ policies }: VpaConfig, container: string): ContainerPolicy {
  return (
    policies.find(({ containerName }) => containerName === container) ??
    policies.find(({ containerName }) => containerName === '*') ??
    DEFAULT_POLICY
  );
}

export const updatesRunningPods = ({ mode }: VpaConfig): boolean => mode !== 'Off' && mode !== 'Initial';

function combine(items: readonly LimitRangeItem[]): LimitBounds | null {
  if (items.length === 0) return null;
  const across = (field: 'min' | 'max' | 'default', choose: (a: number, b: number) => number): Amounts =>
    mapAmounts((resource) => {
      const given = items.flatMap((item) => parseAmounts(item[field])[resource] ?? []);
      return given.length > 0 ? given.reduce((a, b) => choose(a, b)) : undefined;
    });
  return {
    min: across('min', Math.max),
    max: across('max', Math.min),
    defaultLimit: across('default', (_, last) => last),
  };
}

export function parseLimitRanges(items: readonly LimitRangeItem[]): LimitRanges {
  return {
    container: combine(items.filter(({ type }) => type === 'Container')),
    pod: combine(items.filter(({ type }) => type === 'Pod')),
  };
}
