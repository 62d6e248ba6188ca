import type { CanaryStep, RolloutSpec } from '../../kube/objects/rollout';
import { rolloutBounds } from './replica-set-owner';

// How many pods an Argo Rollout wants of each version at each step.

const DEFAULT_DELAY_SECONDS = 30;

export interface Plan {
  steps: readonly CanaryStep[];
  /** A router or a Service's selector divides the load, so the counts of pods need not. */
  routed: boolean;
  maxWeight: number;
  /** The stable version scales down as its share of the load falls. */
  shrinksStable: boolean;
  minPods: number;
  surge: number;
  unavailable: number;
  /** How long the pods that no longer get load are kept, after a promotion and after an abort. */
  scaleDownSeconds: number;
  abortSeconds: number;
}

/** Blue-green is a routed canary that gets no load: it starts the preview pods, may pause, and switches over. */
function blueGreenSteps(strategy: NonNullable<NonNullable<RolloutSpec['strategy']>['blueGreen']>): CanaryStep[] {
  const { previewReplicaCount: replicas, autoPromotionEnabled = true, autoPromotionSeconds: duration } = strategy;
  const preview = { setCanaryScale: replicas === undefined ? { weight: 100 } : { replicas } };
  if (!autoPromotionEnabled) return [preview, { pause: {} }];
  return duration ? [preview, { pause: { duration } }] : [preview];
}

export function planOf({ strategy }: RolloutSpec, replicas: number): Plan {
  const { blueGreen, canary = {} } = strategy ?? {};
  const { trafficRouting, maxSurge = '25%', maxUnavailable = '25%' } = canary;
  const { scaleDownDelaySeconds = DEFAULT_DELAY_SECONDS, abortScaleDownDelaySeconds = DEFAULT_DELAY_SECONDS } =
    blueGreen ?? canary;
  const shrinksStable = canary.dynamicStableScale === true;
  return {
    steps: blueGreen ? blueGreenSteps(blueGreen) : (canary.steps ?? []),
    routed: blueGreen !== undefined || trafficRouting !== undefined,
    maxWeight: trafficRouting?.maxTrafficWeight ?? 100,
    shrinksStable,
    minPods: Math.min(replicas, canary.minPodsPerReplicaSet ?? 0),
    ...rolloutBounds({ maxSurge, maxUnavailable }, replicas),
    scaleDownSeconds: shrinksStable ? 0 : scaleDownDelaySeconds,
    // Here 0 means never.
    abortSeconds: abortScaleDownDelaySeconds || Infinity,
  };
}

/** The last weight that the first `count` steps set. */
export const weightAfter = ({ steps, maxWeight }: Plan, count: number): number =>
  Math.min(maxWeight, steps.slice(0, count).findLast(({ setWeight }) => setWeight !== undefined)?.setWeight ?? 0);

export interface Counts {
  canary: number;
  stable: number;
}

/** The whole pods that come closest to the weight, with one extra pod if it may surge. Neither version is left out. */
export function splitByWeight(replicas: number, percent: number, maySurge: boolean): Counts {
  if (replicas === 0) return { canary: 0, stable: 0 };
  const [fewer, more] = [Math.floor((replicas * percent) / 100), Math.ceil((replicas * percent) / 100)];
  const mayOmit = percent === 0 || percent === 100 || (replicas === 1 && !maySurge);
  const options = (maySurge ? [replicas, replicas + 1] : [replicas]).flatMap((total) => {
    const isHalfway = (total * percent) % 100 === 50;
    return [
      ...(more < total || mayOmit ? [{ canary: more, stable: total - more }] : []),
      ...(!isHalfway && (fewer > 0 || mayOmit) ? [{ canary: fewer, stable: total - fewer }] : []),
    ];
  });
  const error = ({ canary, stable }: Counts): number => Math.abs((canary * 100) / (canary + stable) - percent);
  return options.toSorted((a, b) => error(a) - error(b))[0] ?? { canary: 0, stable: replicas };
}

/** Past the last step, the new version is brought to full size. */
export function countsAt(plan: Plan, step: number, replicas: number): Counts {
  const { steps, maxWeight, minPods } = plan;
  const isLast = step >= steps.length;
  const weight = isLast ? maxWeight : weightAfter(plan, step + 1);
  if (!plan.routed) return splitByWeight(replicas, weight, plan.surge > 0);
  const podsFor = (share: number): number =>
    share > 0 ? Math.max(minPods, Math.ceil((replicas * share) / maxWeight)) : 0;
  const scale = isLast ? undefined : steps.slice(0, step + 1).findLast((each) => each.setCanaryScale)?.setCanaryScale;
  const { weight: ownWeight = weight, replicas: ownReplicas } = scale?.matchTrafficWeight ? {} : (scale ?? {});
  // The router moves the load only once a step's pods are available.
  const routedWeight = Math.min(weight, weightAfter(plan, step));
  return {
    canary: ownReplicas ?? podsFor(ownWeight),
    stable: plan.shrinksStable ? podsFor(maxWeight - routedWeight) : replicas,
  };
}
