import { manifestKey, type ScaledObject } from '../../kube/manifests';
import type { World } from '../cluster/world';
import { runsHpa, targetOf, type HpaEntry } from './entries';
import type { KedaState } from './keda';

interface Condition {
  type: 'Ready' | 'Active' | 'Fallback' | 'Paused';
  status: 'True' | 'False' | 'Unknown';
  reason?: string;
}

export interface ScaledObjectStatus {
  conditions: Condition[];
  hpaName?: string;
  originalReplicaCount?: number;
  pausedReplicaCount?: number;
  scaleTargetKind: string;
  triggersTypes: string;
  health?: Record<string, { numberOfFailures: number; status: 'Happy' | 'Failing' }>;
}

const condition = (type: Condition['type'], holds: boolean | null, reason?: string): Condition => ({
  type,
  status: holds === null ? 'Unknown' : holds ? 'True' : 'False',
  ...(reason && { reason }),
});

function readiness(world: World, entry: HpaEntry, { config, last }: KedaState): Condition {
  if (config.missingTarget || config.hasUnknownFormula || !targetOf(world, entry))
    return condition('Ready', false, 'ScaledObjectCheckFailed');
  if (last?.outcome === 'failed' && last.isActive) return condition('Ready', null, 'PartialTriggerError');
  if (last?.outcome === 'failed' && !config.fallback) return condition('Ready', false, 'TriggerError');
  return condition('Ready', true, 'ScaledObjectReady');
}

function conditionsOf(world: World, entry: HpaEntry, keda: KedaState): Condition[] {
  const { config, last } = keda;
  const inactive = last?.outcome === 'cooling' ? 'ScalerCooldown' : 'ScalerNotActive';
  const fallsBack = [...keda.failures.values()].some(
    (count) => count > (config.fallback?.failureThreshold ?? Infinity),
  );
  const isPaused = config.pause !== null || config.pausesScaleIn || config.pausesScaleOut;
  return [
    readiness(world, entry, keda),
    last && runsHpa(entry)
      ? condition('Active', last.isActive, last.isActive ? 'ScalerActive' : inactive)
      : condition('Active', null),
    condition('Fallback', fallsBack, fallsBack ? 'FallbackExists' : 'NoFallbackFound'),
    condition('Paused', isPaused, isPaused ? 'ScaledObjectPaused' : undefined),
  ];
}

export function scaledObjectStatus(world: World, object: ScaledObject): ScaledObjectStatus | undefined {
  const entry = world.hpa.entries.get(manifestKey(object.kind, object.metadata));
  if (!entry?.keda) return undefined;
  const { config, originalReplicas, failures } = entry.keda;
  const { apiVersion, kind } = entry.spec.scaleTargetRef;
  const health = [...failures].map(([name, count]) => [
    name,
    { numberOfFailures: count, status: count > 0 ? 'Failing' : 'Happy' },
  ]);
  return {
    conditions: conditionsOf(world, entry, entry.keda),
    ...(config.fallback && { health: Object.fromEntries(health) }),
    ...(runsHpa(entry) && { hpaName: entry.name }),
    ...(originalReplicas !== null && { originalReplicaCount: originalReplicas }),
    ...(typeof config.pause?.replicas === 'number' && { pausedReplicaCount: config.pause.replicas }),
    scaleTargetKind: `${apiVersion}.${kind}`,
    triggersTypes: [...new Set(object.spec.triggers.map(({ type }) => type))].join(),
  };
}
