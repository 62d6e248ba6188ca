import { z } from 'zod';
import { RULE_SETS, type Rules } from '../gke/rules';
import { countField, labelsField, nameField, quantityField, taintField } from './fields';

export const PROFILES = ['balanced', 'optimize-utilization'] as const;
export const SYSTEM_POD_CHOICES = ['all', 'perNode', 'none'] as const;

export const poolSpecSchema = z.strictObject({
  name: nameField,
  machineType: nameField.optional(),
  zones: z.array(nameField).min(1).optional(),
  /** Per zone, like the limits; or a map by zone. */
  nodes: z.union([countField, z.record(z.string(), countField)]).optional(),
  autoscaling: z.strictObject({ minNodes: countField.optional(), maxNodes: countField }).optional(),
  spot: z.boolean().optional(),
  /** For machines that do not include their GPUs: a T4 on N1. */
  gpu: z.strictObject({ type: nameField, count: countField }).optional(),
  labels: labelsField.optional(),
  taints: z.array(taintField).optional(),
  /** Higher wins under the `priority` expander. */
  priority: z.int().optional(),
});
export type PoolSpec = z.infer<typeof poolSpecSchema>;

export const clusterSettingsSchema = z
  .strictObject({
    rules: z.enum(RULE_SETS),
    zones: z.array(nameField).min(1),
    profile: z.enum(PROFILES),
    autoProvisioning: z.boolean(),
    systemPods: z.enum(SYSTEM_POD_CHOICES),
    /** Maximums by `cpu`, `memory` or GPU type. They bind every pool. */
    resourceLimits: z.record(z.string(), quantityField),
    /** Overrides entries of the rule set. */
    parameters: z.custom<Partial<Rules>>(),
  })
  .partial();
export type ClusterSettings = z.infer<typeof clusterSettingsSchema>;

export const clusterSpecSchema = clusterSettingsSchema.extend({ nodePools: z.array(poolSpecSchema).optional() });
export type ClusterSpec = z.infer<typeof clusterSpecSchema>;

export const DEFAULT_MACHINE_TYPE = 'e2-standard-4';

export const DEFAULT_CLUSTER: Required<ClusterSettings> = {
  rules: 'gke-2026',
  zones: ['us-central1-a'],
  profile: 'balanced',
  autoProvisioning: false,
  systemPods: 'all',
  resourceLimits: {},
  parameters: {},
};

export const DEFAULT_POOL: PoolSpec = {
  name: 'default-pool',
  machineType: DEFAULT_MACHINE_TYPE,
  nodes: 2,
  autoscaling: { minNodes: 1, maxNodes: 10 },
};
