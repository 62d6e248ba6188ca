import type { CA_PARAMETERS, Expander } from '../../gke/parameters/node-autoscalers';
import type { Rules } from '../../gke/rules';
import type { Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';

/** On the capacity of all nodes: `cpu` in millicores, `memory` in bytes, or a GPU type in units. */
export interface ResourceLimit {
  resource: string;
  min: number;
  max: number;
}

export type Consolidation = Pick<Rules, 'caUtilizationThreshold' | 'caGpuUtilizationThreshold' | 'caUnneededSeconds'>;

/** The autoscaler's flags: its parameters, and what a cluster's settings decide. */
export interface CaOptions extends Pick<Rules, keyof typeof CA_PARAMETERS | 'napNewPoolPenalty'> {
  /** Each narrows the options that the one before it left. */
  expanders: readonly Expander[];
  limits: readonly ResourceLimit[];
  /** GKE never removes a Standard cluster's last node. */
  keepLastNode: boolean;
  /** By the label of a ComputeClass that has values of its own. The default class is also under the empty label. */
  consolidations?: ReadonlyMap<string, Consolidation>;
}

export const consolidationOf = (options: CaOptions, labels: Labels): Consolidation =>
  options.consolidations?.get(labels[LABEL.computeClass] ?? '') ?? options;
