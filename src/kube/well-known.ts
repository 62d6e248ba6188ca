export const LABEL = {
  hostname: 'kubernetes.io/hostname',
  os: 'kubernetes.io/os',
  arch: 'kubernetes.io/arch',
  zone: 'topology.kubernetes.io/zone',
  region: 'topology.kubernetes.io/region',
  instanceType: 'node.kubernetes.io/instance-type',
  namespaceName: 'kubernetes.io/metadata.name',
  templateHash: 'pod-template-hash',
  jobName: 'batch.kubernetes.io/job-name',
  legacyJobName: 'job-name',
  nodePool: 'cloud.google.com/gke-nodepool',
  computeClass: 'cloud.google.com/compute-class',
  podFamily: 'cloud.google.com/general-purpose-pod-family',
  autopilotManaged: 'cloud.google.com/autopilot-managed-node',
  machineFamily: 'cloud.google.com/machine-family',
  spot: 'cloud.google.com/gke-spot',
  preemptible: 'cloud.google.com/gke-preemptible',
  provisioning: 'cloud.google.com/gke-provisioning',
  accelerator: 'cloud.google.com/gke-accelerator',
  bootDisk: 'cloud.google.com/gke-boot-disk',
  privateNode: 'cloud.google.com/private-node',
  osDistribution: 'cloud.google.com/gke-os-distribution',
  sandbox: 'sandbox.gke.io/runtime',
} as const;

export const TAINT = {
  unschedulable: 'node.kubernetes.io/unschedulable',
  notReady: 'node.kubernetes.io/not-ready',
  unreachable: 'node.kubernetes.io/unreachable',
  memoryPressure: 'node.kubernetes.io/memory-pressure',
  toBeDeleted: 'ToBeDeletedByClusterAutoscaler',
  defragCandidate: 'autoscaling.gke.io/defrag-candidate',
  deletionCandidate: 'DeletionCandidateOfClusterAutoscaler',
} as const;

export const ANNOTATION = {
  safeToEvict: 'cluster-autoscaler.kubernetes.io/safe-to-evict',
  safeToEvictVolumes: 'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes',
  scaleDownDisabled: 'cluster-autoscaler.kubernetes.io/scale-down-disabled',
  scaleUpDelay: 'cluster-autoscaler.kubernetes.io/pod-scale-up-delay',
  deletionCost: 'controller.kubernetes.io/pod-deletion-cost',
  primaryContainer: 'autopilot.gke.io/primary-container',
  defaultContainer: 'kubectl.kubernetes.io/default-container',
  restartedAt: 'kubectl.kubernetes.io/restartedAt',
  vpaObservedContainers: 'vpaObservedContainers',
  kedaPaused: 'autoscaling.keda.sh/paused',
  kedaPausedReplicas: 'autoscaling.keda.sh/paused-replicas',
  kedaPausedScaleIn: 'autoscaling.keda.sh/paused-scale-in',
  kedaPausedScaleOut: 'autoscaling.keda.sh/paused-scale-out',
  kedaForceActivation: 'autoscaling.keda.sh/force-activation',
  /** Stands for the condition `ScaledToZero` of an exported HPA. */
  scaledToZero: 'scalescope/scaled-to-zero',
  defaultClass: 'storageclass.kubernetes.io/is-default-class',
  nameInCluster: 'scalescope/name-in-cluster',
} as const;

/** The RuntimeClass of GKE Sandbox, and the value of its label and taint. */
export const GVISOR = 'gvisor';
export const GPU_RESOURCE = 'nvidia.com/gpu';
export const EPHEMERAL_STORAGE = 'ephemeral-storage';
export const DEFAULT_NAMESPACE = 'default';
export const SYSTEM_NAMESPACE = 'kube-system';

const SYSTEM_KEY = /^([^/]+\.)?(cloud\.google\.com|kubernetes\.io|gke\.io|k8s\.io)\//;

/** A label or taint key that belongs to Kubernetes or GKE, as against a custom one. */
export const isSystemKey = (key: string): boolean =>
  SYSTEM_KEY.test(key) || key === GPU_RESOURCE || key === TAINT.toBeDeleted;
