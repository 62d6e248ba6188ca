import { count, mebibytes, millicores, onOff, ratio, seconds } from './parameter';

export const HPA_PARAMETERS = {
  hpaSyncSeconds: seconds('recorded', 15, { min: 1, max: 600 }),
  hpaTolerance: ratio('recorded', 0.1),
  hpaDownscaleWindowSeconds: seconds('recorded', 300, { max: 3600 }),
  hpaCpuInitializationSeconds: seconds('recorded', 300),
  hpaInitialReadinessSeconds: seconds('recorded', 30),
};

// What is recorded here was recorded on the open-source VPA. GKE's own recommender is not public.
export const VPA_PARAMETERS = {
  vpaIntervalSeconds: seconds('recorded', 60, { min: 1, max: 3600 }),
  // The least that GKE has been seen to recommend. The open-source recommender stops at 25m and 250Mi.
  vpaMinCpu: millicores('assumed', 1),
  vpaMinMemory: mebibytes('assumed', 2),
  vpaMargin: ratio('recorded', 0.15),
  vpaMinReplicas: count('documented', 1, { min: 1, in2021: 2 }),
  vpaEvictionAgeSeconds: seconds('documented', 86_400),
  vpaEvictionTolerance: ratio('recorded', 0.5),
  vpaUpdateThreshold: ratio('recorded', 0.1),
  vpaInPlaceResize: onOff('documented', true, { in2021: false }),
  vpaResizeDeferralSeconds: seconds('documented', 300),
  vpaRoomWaitSeconds: seconds('assumed', 600),
};
