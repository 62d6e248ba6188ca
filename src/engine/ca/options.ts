import type { CA_PARAMETERS, Expander } from '../../gke/parameters/node-autoscalers';
import type { Rules } from '../../gke/rules';

/** On the capacity of all nodes: `cpu` in millicores, `memory` in bytes, or a GPU type in units. */
export interface ResourceLimit {
  resource: string;
  min: number;
  max: number;
}

/** The autoscaler's flags: its parameters, and what a cluster's settings decide. */
export interface CaOptions extends Pick<Rules, keyof typeof CA_PARAMETERS | 'napNewPoolPenalty'> {
  /** Each narrows the options that the one before it left. */
  expanders: readonly Expander[];
  limits: readonly ResourceLimit[];
  /** GKE never removes a Standard cluster's last node. */
  keepLastNode: boolean;
}
