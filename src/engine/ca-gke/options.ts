import { MINUTE } from '../../kube/duration';
import { Cache } from '../base/caching';
import type { Rules } from '../../gke/rules';
import { MI } from '../../kube/quantity';
import { toAmount } from '../../kube/requests';
import type { CaOptions, ResourceLimit } from '../ca/options';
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

const known = new Cache<World, Pick<World, 'rules' | 'settings'> & { options: CaOptions }>();

export function optionsOf(world: World): CaOptions {
  const cached = known.get(world);
  const { rules, settings } = world;
  if (cached && cached.rules === rules && cached.settings === settings) return cached.options;
  // Auto-provisioning offers dozens of machine types, and only a price can sensibly break a tie among those.
  const breaksTies = settings.autoProvisioning && !rules.caExpander.endsWith('price');
  const options: CaOptions = {
    ...rules,
    ...(settings.profile === 'optimize-utilization' && optimizedFor(rules)),
    expanders: breaksTies ? [rules.caExpander, 'gke-price'] : [rules.caExpander],
    limits: limitsOf(world),
    keepLastNode: settings.mode !== 'autopilot',
    ...(settings.mode === 'autopilot' && { caMaxGraceSeconds: Math.min(rules.caMaxGraceSeconds, 10 * MINUTE) }),
  };
  known.set(world, { rules, settings, options });
  return options;
}
