import { MINUTE } from '../../kube/duration';
import { Cache } from '../base/caching';
import type { Rules } from '../../gke/rules';
import type { ComputeClass } from '../../kube/manifests';
import { MI } from '../../kube/quantity';
import { toAmount } from '../../kube/requests';
import type { CaOptions, Consolidation, ResourceLimit } from '../ca/options';
import { isDefaultClass, mayCreatePools } from '../cluster/compute-classes';
import { manifestsOfKind } from '../cluster/config';
import type { World } from '../cluster/world';

function limitsOf({ settings, rules }: World): ResourceLimit[] {
  const minimums = new Map([
    ['cpu', rules.caMinCores * 1000],
    ['memory', rules.caMinMemoryMiB * MI],
  ]);
  return [...new Set([...minimums.keys(), ...Object.keys(settings.resourceLimits)])].map((resource) => {
    const max = settings.resourceLimits[resource];
    return { resource, min: minimums.get(resource) ?? 0, max: max === undefined ? Infinity : toAmount(resource, max) };
  });
}

const optimizedFor = (rules: Rules): Partial<CaOptions> => ({
  caUtilizationThreshold: rules.caOptimizedThreshold,
  caGpuUtilizationThreshold: rules.caOptimizedThreshold,
  caUnneededSeconds: rules.caOptimizedUnneededSeconds,
});

/** A class's `autoscalingPolicy` replaces the profile's values for its nodes. */
function consolidationsOf(
  world: World,
  classes: readonly ComputeClass[],
  profile: Consolidation,
): Map<string, Consolidation> {
  const byLabel = new Map<string, Consolidation>();
  for (const each of classes) {
    const {
      consolidationDelayMinutes: minutes,
      consolidationThreshold,
      gpuConsolidationThreshold,
    } = each.spec.autoscalingPolicy ?? {};
    const own = {
      caUtilizationThreshold:
        consolidationThreshold === undefined ? profile.caUtilizationThreshold : consolidationThreshold / 100,
      caGpuUtilizationThreshold:
        gpuConsolidationThreshold === undefined ? profile.caGpuUtilizationThreshold : gpuConsolidationThreshold / 100,
      caUnneededSeconds: minutes === undefined ? profile.caUnneededSeconds : minutes * MINUTE,
    };
    byLabel.set(each.metadata.name, own);
    if (isDefaultClass(world, each)) byLabel.set('', own);
  }
  return byLabel;
}

const known = new Cache<World, Pick<World, 'rules' | 'settings'> & { classes: ComputeClass[]; options: CaOptions }>();

export function optionsOf(world: World): CaOptions {
  const cached = known.get(world);
  const { rules, settings } = world;
  const classes = manifestsOfKind(world, 'ComputeClass');
  const hasSameClasses = cached?.classes === classes || (cached?.classes.length === 0 && classes.length === 0);
  if (cached && cached.rules === rules && cached.settings === settings && hasSameClasses) return cached.options;
  // Auto-provisioning offers dozens of machine types, and only a price can sensibly break a tie among those.
  const breaksTies = mayCreatePools(world) && !rules.caExpander.endsWith('price');
  const options: CaOptions = {
    ...rules,
    ...(settings.profile === 'optimize-utilization' && optimizedFor(rules)),
    expanders: breaksTies ? [rules.caExpander, 'gke-price'] : [rules.caExpander],
    limits: limitsOf(world),
    keepLastNode: settings.mode !== 'autopilot',
    ...(settings.mode === 'autopilot' && { caMaxGraceSeconds: Math.min(rules.caMaxGraceSeconds, 10 * MINUTE) }),
  };
  if (classes.length > 0) options.consolidations = consolidationsOf(world, classes, options);
  known.set(world, { rules, settings, classes, options });
  return options;
}
