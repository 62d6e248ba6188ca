import { ratio, seconds } from './parameter';

export const HPA_PARAMETERS = {
  hpaSyncSeconds: seconds('recorded', 15, { min: 1, max: 600 }),
  hpaTolerance: ratio('recorded', 0.1),
  hpaDownscaleWindowSeconds: seconds('recorded', 300, { max: 3600 }),
  hpaCpuInitializationSeconds: seconds('recorded', 300),
  hpaInitialReadinessSeconds: seconds('recorded', 30),
};

export const VPA_PARAMETERS = {
  vpaIntervalSeconds: seconds('recorded', 60, { min: 1, max: 3600 }),
};
