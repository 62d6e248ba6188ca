import type { CA_PARAMETERS, NAP_PARAMETERS } from '../../gke/parameters/node-autoscalers';

type Name = keyof typeof CA_PARAMETERS | keyof typeof NAP_PARAMETERS;

export const parameters: Record<Name, { label: string; help: string }> = {
  caScanSeconds: { label: 'Scan interval', help: 'How often the cluster autoscaler looks at the cluster.' },
  caExpander: {
    label: 'Expander',
    help: 'How a pool is chosen when several could take the Pending pods. GKE goes by price; which formula it used in 2021 is not known.',
  },
  caLocationPolicy: {
    label: 'Location policy',
    help: 'BALANCED evens out a pool’s zones and ANY does not. By default only Spot pools use ANY.',
  },
  caNewPodDelaySeconds: { label: 'New pod delay', help: 'A Pending pod must be older than this to cause a scale-up.' },
  caExpendableBelowPriority: {
    label: 'Expendable priority',
    help: 'Pods with a lower priority cause no scale-up and prevent no scale-down.',
  },
  caMaxNodesTotal: {
    label: 'Most nodes in all',
    help: 'The autoscaler adds no node beyond this number. 0 means no limit.',
  },
  caMaxNodesPerScaleUp: { label: 'Most nodes at once', help: 'The most nodes that one scale-up adds.' },
  caEnforceMinSize: {
    label: 'Enforce pool minimums',
    help: 'Grow a pool that is below its minimum even when no pod is Pending.',
  },
  caForceDaemonSets: {
    label: 'Assume all DaemonSets',
    help: 'Reckon with every DaemonSet on a new node, even one that the pool’s present nodes lack.',
  },
  caProvisionTimeoutSeconds: {
    label: 'Provisioning timeout',
    help: 'A scale-up has failed if its nodes have not joined after this long.',
  },
  caBackoffSeconds: {
    label: 'First backoff',
    help: 'How long a pool is left alone in a zone after a failed scale-up.',
  },
  caMaxBackoffSeconds: { label: 'Longest backoff', help: 'Each further failure doubles the backoff, up to this.' },
  caBackoffResetSeconds: {
    label: 'Backoff reset',
    help: 'After this long without a failure, the backoff starts small again.',
  },
  caOkUnreadyNodes: {
    label: 'Unready nodes tolerated',
    help: 'This many nodes can be unready without pausing the autoscaler, whatever their share.',
  },
  caMaxUnreadyShare: {
    label: 'Unready share tolerated',
    help: 'The autoscaler pauses when more than this share of the nodes is not Ready.',
  },
  caUtilizationThreshold: {
    label: 'Scale-down threshold',
    help: 'A node may go if its CPU and memory requests are both under this share of allocatable.',
  },
  caGpuUtilizationThreshold: { label: 'GPU threshold', help: 'The same for GPU nodes, on which only the GPUs count.' },
  caRemovesAtThreshold: {
    label: 'At the threshold counts',
    help: 'A node whose requests are exactly at the threshold may be removed too.',
  },
  caUnneededSeconds: { label: 'Unneeded time', help: 'How long a node must be unneeded before it is removed.' },
  caOptimizedThreshold: {
    label: 'Threshold, optimized',
    help: 'The threshold under the optimize-utilization profile. Google does not publish it.',
  },
  caOptimizedUnneededSeconds: {
    label: 'Unneeded time, optimized',
    help: 'The unneeded time under the optimize-utilization profile. Google does not publish it.',
  },
  caUnreadySeconds: { label: 'Unneeded time, unready', help: 'The unneeded time for a node that is not Ready.' },
  caDelayAfterAddSeconds: {
    label: 'Pause after scale-up',
    help: 'No node is removed for this long after one was added.',
  },
  caDelayAfterDeleteSeconds: {
    label: 'Pause after removal',
    help: 'No node is removed for this long after a removal began.',
  },
  caDelayPerGroup: {
    label: 'Pause per pool',
    help: 'Apply those pauses only to the pool and zone concerned, not to the whole cluster.',
  },
  caRecheckSeconds: {
    label: 'Recheck pause',
    help: 'A node whose pods could not be moved is not examined again for this long.',
  },
  caIgnoreDaemonSets: { label: 'Ignore DaemonSet pods', help: 'Leave DaemonSet pods out of a node’s utilization.' },
  caIgnoreMirrorPods: {
    label: 'Ignore static pods',
    help: 'Leave static pods, such as kube-proxy, out of a node’s utilization.',
  },
  caMinCores: {
    label: 'Cluster minimum, vCPU',
    help: 'No node is removed if the cluster would have fewer vCPU than this.',
  },
  caMinMemoryMiB: {
    label: 'Cluster minimum, memory',
    help: 'No node is removed if the cluster would have less memory than this.',
  },
  caMaxDeletions: { label: 'Removals at once', help: 'The most nodes that are being removed at any time.' },
  caMaxDrains: { label: 'Drains at once', help: 'How many of those may have pods to move.' },
  caDelayAfterTaintSeconds: {
    label: 'Wait after tainting',
    help: 'From tainting a node for removal until its pods are evicted.',
  },
  caMaxGraceSeconds: {
    label: 'Drain limit',
    help: 'The most time that an evicted pod gets to stop, whatever its own grace period.',
  },
  caCriticalPodsLast: {
    label: 'Critical pods last',
    help: 'Evict system-critical pods after the others, with 10 minutes to stop.',
  },
  caMaxEvictionSeconds: {
    label: 'Eviction retries',
    help: 'How long a refused eviction is retried before the removal is called off.',
  },
  caSystemPodsBlock: {
    label: 'kube-system pods block',
    help: 'Whether a kube-system pod without a disruption budget keeps its node from being removed.',
  },
  caSystemPodBlockSeconds: {
    label: 'kube-system pod age',
    help: 'With while-young, such a pod holds its node until it is this old.',
  },
  caAwaitsCompletion: {
    label: 'Wait for on-completion pods',
    help: 'A pod annotated safe-to-evict: on-completion is never evicted, and its node goes once it has finished.',
  },
  caLocalStorageBlocks: {
    label: 'Local storage blocks',
    help: 'A pod with a hostPath or a disk-backed emptyDir keeps its node from being removed.',
  },
  caCustomControllersBlock: {
    label: 'Custom controllers block',
    help: 'A pod owned by something other than a built-in controller keeps its node.',
  },
  caMinReplicas: {
    label: 'Fewest replicas to move',
    help: 'A pod of a Deployment with fewer replicas than this keeps its node.',
  },
  napFamily: {
    label: 'Default machine family',
    help: 'The family of new pools when pods ask for none: N1 until early 2021, E2 since.',
  },
  napMaxDefaultVcpu: {
    label: 'Largest default machine',
    help: 'The most vCPU of a machine that is chosen when pods ask for no family.',
  },
  napFallbackFamily: {
    label: 'Family for large pods',
    help: 'The family tried for a pod that is too large for the default one.',
  },
  napCustomTypes: {
    label: 'Custom machine types',
    help: 'New pools may have a few custom types that fill the gaps between the predefined sizes.',
  },
  napMaxNodesPerZone: {
    label: 'Size of new pools',
    help: 'The maximum, per zone, of a pool that auto-provisioning creates.',
  },
  napDiskSizeGb: {
    label: 'Boot disk of new pools',
    help: 'In GB. It bounds the ephemeral storage that their pods can request.',
  },
  napMaxGroups: {
    label: 'Most new pools',
    help: 'The most pools that auto-provisioning keeps, each counted once per zone.',
  },
  napNewPoolPenalty: {
    label: 'New pool penalty',
    help: 'Under gke-price, a new pool’s score is multiplied by 1.5, or 1.1 with GPUs.',
  },
  napConcurrentPools: {
    label: 'Create pools at once',
    help: 'Create several pools at the same time, not one after another.',
  },
};
