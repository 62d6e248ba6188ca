import type { Taint } from '../../kube/taints';

/** CPU is in millicores, memory in bytes, and everything else (`pods`, `nvidia.com/gpu`) in units. */
export interface Shortfall {
  resource: string;
  needed: number;
  free: number;
  allocatable: number;
}

/** The first filter that rejects a node for a pod, with its details. */
export type Misfit =
  | { code: 'claim'; claim: string; state: 'missing' | 'deleted' | 'unbound' }
  | { code: 'otherNodeNamed' }
  | { code: 'cordoned' }
  | { code: 'taint'; taint: Taint }
  | { code: 'nodeAffinity' }
  | { code: 'hostPort'; port: number }
  | { code: 'resources'; shortfalls: Shortfall[] }
  | { code: 'claimInUse'; claim: string; pod: string }
  | { code: 'volumeLimit'; limit: number }
  | { code: 'volumeAffinity'; places: string[]; alsoUnbindable: boolean }
  | { code: 'volumeUnbindable'; places: string[] }
  | { code: 'spreadLabel'; topologyKey: string }
  | { code: 'spreadSkew'; topologyKey: string; domain: string; count: number; lowest: number; maxSkew: number }
  | { code: 'podAffinity'; topologyKey: string }
  | { code: 'podAntiAffinity'; topologyKey: string }
  | { code: 'existingAntiAffinity'; topologyKey: string };

/** The scheduler plugin behind each filter. */
export const FILTER_PLUGINS: Record<Misfit['code'], string> = {
  claim: 'VolumeBinding',
  otherNodeNamed: 'NodeAffinity',
  cordoned: 'NodeUnschedulable',
  taint: 'TaintToleration',
  nodeAffinity: 'NodeAffinity',
  hostPort: 'NodePorts',
  resources: 'NodeResourcesFit',
  claimInUse: 'VolumeRestrictions',
  volumeLimit: 'NodeVolumeLimits',
  volumeAffinity: 'VolumeBinding',
  volumeUnbindable: 'VolumeBinding',
  spreadLabel: 'PodTopologySpread',
  spreadSkew: 'PodTopologySpread',
  podAffinity: 'InterPodAffinity',
  podAntiAffinity: 'InterPodAffinity',
  existingAntiAffinity: 'InterPodAffinity',
};

/** True if removing pods from the node could not help, so preemption does not try it. */
export function isFinal(misfit: Misfit): boolean {
  if (misfit.code === 'resources') return misfit.shortfalls.some(({ needed, allocatable }) => needed > allocatable);
  return !['hostPort', 'claimInUse', 'volumeLimit', 'spreadSkew', 'podAntiAffinity', 'existingAntiAffinity'].includes(
    misfit.code,
  );
}

const REASONS: Record<Exclude<Misfit['code'], 'resources' | 'claim'>, string> = {
  otherNodeNamed: "node(s) didn't satisfy plugin(s) [NodeAffinity]",
  cordoned: 'node(s) were unschedulable',
  taint: 'node(s) had untolerated taint(s)',
  nodeAffinity: "node(s) didn't match Pod's node affinity/selector",
  hostPort: "node(s) didn't have free ports for the requested pod ports",
  claimInUse:
    'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
  volumeLimit: 'node(s) exceed max volume count',
  volumeAffinity: "node(s) didn't match PersistentVolume's node affinity",
  volumeUnbindable: "node(s) didn't find available persistent volumes to bind",
  spreadLabel: "node(s) didn't match pod topology spread constraints (missing required label)",
  spreadSkew: "node(s) didn't match pod topology spread constraints",
  podAffinity: "node(s) didn't match pod affinity rules",
  podAntiAffinity: "node(s) didn't match pod anti-affinity rules",
  existingAntiAffinity: "node(s) didn't satisfy existing pods anti-affinity rules",
};

export function claimReason({ claim, state }: Omit<Extract<Misfit, { code: 'claim' }>, 'code'>): string {
  if (state === 'unbound') return 'pod has unbound immediate PersistentVolumeClaims';
  return `persistentvolumeclaim "${claim}" ${state === 'missing' ? 'not found' : 'is being deleted'}`;
}

/** The messages of kube-scheduler 1.34. */
export function schedulerReasons(misfit: Misfit): string[] {
  if (misfit.code === 'claim') return [claimReason(misfit)];
  if (misfit.code === 'volumeAffinity' && misfit.alsoUnbindable)
    return [REASONS.volumeAffinity, REASONS.volumeUnbindable];
  if (misfit.code !== 'resources') return [REASONS[misfit.code]];
  return misfit.shortfalls.map(({ resource }) => (resource === 'pods' ? 'Too many pods' : `Insufficient ${resource}`));
}

/** The messages of cluster autoscaler 1.30, which name the taint. */
export function autoscalerReasons(misfit: Misfit): string[] {
  if (misfit.code === 'volumeAffinity') return ['node(s) had volume node affinity conflict'];
  if (misfit.code !== 'taint') return schedulerReasons(misfit);
  return [`node(s) had untolerated taint {${misfit.taint.key}: ${misfit.taint.value ?? ''}}`];
}
