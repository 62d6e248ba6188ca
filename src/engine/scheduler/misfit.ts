import type { Taint } from '../../kube/taints';

/** CPU is in millicores, memory in bytes, and everything else (`pods`, `nvidia.com/gpu`) in units. */
export interface Shortfall {
  resource: string;
  needed: number;
  free: number;
  allocatable: number;
}

/** The first filter that keeps a pod off a node, with what it found. */
export type Misfit =
  | { code: 'otherNodeNamed' }
  | { code: 'cordoned' }
  | { code: 'taint'; taint: Taint }
  | { code: 'nodeAffinity' }
  | { code: 'hostPort'; port: number }
  | { code: 'resources'; shortfalls: Shortfall[] }
  | { code: 'spreadLabel'; topologyKey: string }
  | { code: 'spreadSkew'; topologyKey: string; domain: string; count: number; lowest: number; maxSkew: number }
  | { code: 'podAffinity'; topologyKey: string }
  | { code: 'podAntiAffinity'; topologyKey: string }
  | { code: 'existingAntiAffinity'; topologyKey: string };

/** The scheduler plugin behind each filter. */
export const FILTER_PLUGINS: Record<Misfit['code'], string> = {
  otherNodeNamed: 'NodeAffinity',
  cordoned: 'NodeUnschedulable',
  taint: 'TaintToleration',
  nodeAffinity: 'NodeAffinity',
  hostPort: 'NodePorts',
  resources: 'NodeResourcesFit',
  spreadLabel: 'PodTopologySpread',
  spreadSkew: 'PodTopologySpread',
  podAffinity: 'InterPodAffinity',
  podAntiAffinity: 'InterPodAffinity',
  existingAntiAffinity: 'InterPodAffinity',
};

/** True if removing pods from the node could not help, so preemption does not try it. */
export function isFinal(misfit: Misfit): boolean {
  if (misfit.code === 'resources') return misfit.shortfalls.some(({ needed, allocatable }) => needed > allocatable);
  return !['hostPort', 'spreadSkew', 'podAntiAffinity', 'existingAntiAffinity'].includes(misfit.code);
}

const REASONS: Record<Exclude<Misfit['code'], 'resources'>, string> = {
  otherNodeNamed: "node(s) didn't satisfy plugin(s) [NodeAffinity]",
  cordoned: 'node(s) were unschedulable',
  taint: 'node(s) had untolerated taint(s)',
  nodeAffinity: "node(s) didn't match Pod's node affinity/selector",
  hostPort: "node(s) didn't have free ports for the requested pod ports",
  spreadLabel: "node(s) didn't match pod topology spread constraints (missing required label)",
  spreadSkew: "node(s) didn't match pod topology spread constraints",
  podAffinity: "node(s) didn't match pod affinity rules",
  podAntiAffinity: "node(s) didn't match pod anti-affinity rules",
  existingAntiAffinity: "node(s) didn't satisfy existing pods anti-affinity rules",
};

/** In the words of kube-scheduler 1.34. */
export function schedulerReasons(misfit: Misfit): string[] {
  if (misfit.code !== 'resources') return [REASONS[misfit.code]];
  return misfit.shortfalls.map(({ resource }) => (resource === 'pods' ? 'Too many pods' : `Insufficient ${resource}`));
}

/** In the words of cluster autoscaler 1.30, which names the taint. */
export function autoscalerReasons(misfit: Misfit): string[] {
  if (misfit.code !== 'taint') return schedulerReasons(misfit);
  return [`node(s) had untolerated taint {${misfit.taint.key}: ${misfit.taint.value ?? ''}}`];
}
