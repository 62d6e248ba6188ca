import { choice, count, onOff, ratio, seconds } from './parameter';

export const WORLD_PARAMETERS = {
  nodeBootSeconds: seconds('documented', 90, { min: 1 }),
  poolCreationSeconds: seconds('assumed', 40),
  imagePullSeconds: seconds('assumed', 10),
  metricScrapeSeconds: seconds('assumed', 15, { min: 1, max: 600, in2021: 30 }),
  externalMetricSeconds: seconds('assumed', 60, { min: 1, max: 3600 }),
  requestTimeoutSeconds: seconds('assumed', 2, { max: 600 }),
  restartBackoffSeconds: seconds('documented', 10, { min: 1 }),
  maxRestartBackoffSeconds: seconds('documented', 300, { min: 1 }),
  memoryPressureSeconds: seconds('documented', 300, { min: 1 }),
  nodeUnreachableSeconds: seconds('documented', 50, { in2021: 40 }),
  defaultTolerationSeconds: seconds('documented', 300),
  nodeRepairSeconds: seconds('documented', 600, { min: 1 }),
  spotNoticeSeconds: seconds('documented', 30, { min: 1 }),
  spotPreemptionRate: ratio('assumed', 0),
  maxPodsPerNode: count('documented', 110, { min: 8, max: 512 }),
  capReservations: onOff('documented', false),
  systemPodSet: choice('documented', ['2020', '2022', '2024'], '2024', { in2021: '2020' }),
  systemPodCpuShare: ratio('assumed', 0.2),
  systemPodMemoryShare: ratio('assumed', 0.6),
};
