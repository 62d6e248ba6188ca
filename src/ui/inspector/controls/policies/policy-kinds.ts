export const POLICY_KINDS = ['PodDisruptionBudget', 'LimitRange', 'ResourceQuota', 'PriorityClass'] as const;
export type PolicyKind = (typeof POLICY_KINDS)[number];
