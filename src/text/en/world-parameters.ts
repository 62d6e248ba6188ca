import type { WORLD_PARAMETERS } from '../../gke/parameters/world';

export const parameters: Record<keyof typeof WORLD_PARAMETERS, { label: string; help: string }> = {
  nodeBootSeconds: { label: 'Node boot', help: 'From asking for a node until it takes pods. Google says 80 to 120 s.' },
  poolCreationSeconds: { label: 'Pool creation', help: 'How long a new pool takes before its first node can boot.' },
  imagePullSeconds: { label: 'Image pull', help: 'The wait before an app’s first pod on a node can start.' },
  metricScrapeSeconds: {
    label: 'Metrics scrape',
    help: 'How often pod usage is sampled, and the time it is averaged over.',
  },
  externalMetricSeconds: { label: 'External metrics', help: 'How often Object and External metrics are sampled.' },
  requestTimeoutSeconds: { label: 'Request timeout', help: 'How long a request waits in a queue before it fails.' },
  restartBackoffSeconds: {
    label: 'Restart delay',
    help: 'The wait before a container’s second restart in a row. It doubles each time. The first is immediate.',
  },
  maxRestartBackoffSeconds: { label: 'Longest restart delay', help: 'Where the doubling of the restart delay stops.' },
  memoryPressureSeconds: {
    label: 'Memory pressure',
    help: 'How long a node takes no new pods after it last ran out of memory.',
  },
  nodeUnreachableSeconds: { label: 'Node heartbeat limit', help: 'How long a dead node still counts as Ready.' },
  defaultTolerationSeconds: {
    label: 'Stay on a lost node',
    help: 'How long pods stay on an unreachable node before they are replaced.',
  },
  nodeRepairSeconds: { label: 'Node auto-repair', help: 'How long a node is NotReady before GKE makes a new one.' },
  spotNoticeSeconds: {
    label: 'Spot notice',
    help: 'From a Spot reclaim until the machine is gone. Pods get half of it.',
  },
  spotPreemptionRate: {
    label: 'Spot preemption rate',
    help: 'The share of Spot nodes that is reclaimed in an hour, in pools with no rate of their own.',
  },
  maxPodsPerNode: { label: 'Pods per node', help: 'The most pods that a new node takes.' },
  capReservations: {
    label: 'Reservations of GKE 1.37',
    help: 'New nodes hold back less memory and CPU, as in pools made on 1.37 or later.',
  },
  systemPodSet: { label: 'System pods', help: 'The year whose GKE system pods run on the nodes.' },
  systemPodCpuShare: { label: 'System pods’ CPU use', help: 'The share of their CPU request that system pods use.' },
  systemPodMemoryShare: {
    label: 'System pods’ memory use',
    help: 'The share of their memory request that system pods use.',
  },
};
