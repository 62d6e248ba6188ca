import type { HpaRules, PodGroup } from '../../../src/engine/hpa/observation';
import type { HpaPlace } from '../../../src/engine/hpa/sync-messages';
import type { PodSpec } from '../../../src/kube/objects/pod';

export const RECORDED_RULES: HpaRules = {
  hpaTolerance: 0.1,
  hpaDownscaleWindowSeconds: 300,
  hpaCpuInitializationSeconds: 300,
  hpaInitialReadinessSeconds: 30,
};

export const RECORDED_PLACE: HpaPlace = {
  namespace: 'default',
  target: { kind: 'Deployment', name: 'web' },
  selector: 'app=web',
};

/** The controller names any pod that lacks a request, so the recordings hold a placeholder. */
export const podWith = (): string => '<pod>';

/** The recordings' default pod: long ready, with no sample. */
export function healthyPod(spec: PodSpec, now: number): PodGroup {
  return {
    count: 1,
    spec,
    phase: 'Running',
    terminating: false,
    startedAt: now - 3600,
    ready: 'True',
    readyChangedAt: now - 3590,
    warmingUp: false,
    value: null,
    sampledFrom: now - 40,
  };
}
