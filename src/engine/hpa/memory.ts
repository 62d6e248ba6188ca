import type { HpaConfig } from './config';
import { rememberScaleEvent } from './limits';
import type { HpaRules } from './observation';
import type { Reading } from './reading';
import { rememberRecommendation, windowsOf } from './stabilization';
import type { Sync, SyncHistory } from './sync';

export const CONDITION_TYPES = ['AbleToScale', 'ScalingActive', 'ScalingLimited', 'ScaledToZero'] as const;
export type ConditionType = (typeof CONDITION_TYPES)[number];

/** The reason and message derive from the sync that last set it, and are formatted on demand. */
interface Condition {
  holds: boolean;
  since: number;
  setBy: Sync;
}

/** What the controller keeps about one HPA, in its own memory and in the status. */
export interface HpaMemory extends SyncHistory {
  readonly conditions: Record<ConditionType, Condition | null>;
  currentReplicas: number;
  desiredReplicas: number;
  readings: readonly Reading[] | null;
  lastScaleTime: number | null;
}

export function createHpaMemory(): HpaMemory {
  return {
    recommendations: [],
    scaleEvents: { up: [], down: [] },
    conditions: { AbleToScale: null, ScalingActive: null, ScalingLimited: null, ScaledToZero: null },
    scaledToZero: false,
    currentReplicas: 0,
    desiredReplicas: 0,
    readings: null,
    lastScaleTime: null,
  };
}

function setCondition({ conditions }: HpaMemory, type: ConditionType, holds: boolean, sync: Sync): void {
  const condition = conditions[type];
  if (condition?.holds === holds) condition.setBy = sync;
  else conditions[type] = { holds, since: sync.time, setBy: sync };
}

/** A condition that the sync did not reach keeps its last value. */
export function rememberSync(memory: HpaMemory, config: HpaConfig, sync: Sync, rules: HpaRules): void {
  const { outcome, time, current, desired } = sync;
  setCondition(memory, 'AbleToScale', outcome !== 'no-target', sync);
  if (outcome === 'no-target') return;

  if (memory.recommendations.length === 0) memory.recommendations.push({ replicas: current, time });
  memory.currentReplicas = current;
  memory.readings = 'readings' in sync ? sync.readings : null;
  if (outcome !== 'failed' && outcome !== 'ambiguous') memory.desiredReplicas = desired;
  if (outcome !== 'above-max' && outcome !== 'below-min') {
    setCondition(memory, 'ScalingActive', outcome === 'computed', sync);
  }
  if (sync.outcome === 'computed') {
    setCondition(memory, 'ScalingLimited', sync.limit !== null, sync);
    const { up, down } = windowsOf(config.behavior, rules.hpaDownscaleWindowSeconds);
    rememberRecommendation(memory.recommendations, { replicas: sync.recommendation, time }, Math.max(up, down));
  }
  if (desired === current) return;
  memory.lastScaleTime = time;
  memory.scaledToZero = desired === 0;
  if (config.tracksZero) setCondition(memory, 'ScaledToZero', desired === 0, sync);
  else memory.conditions.ScaledToZero = null;
  if (config.behavior) rememberScaleEvent(memory.scaleEvents, config.behavior, { time, change: desired - current });
}
