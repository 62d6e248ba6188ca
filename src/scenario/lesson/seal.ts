import { canonicalJson } from '../canonical-json';
import { DEFAULT_CLUSTER } from '../cluster-spec';
import { checksumOf } from '../link';
import type { Scenario } from '../scenario';
import type { Challenge } from './challenge';
import { scriptedPart } from './script';

/**
 * A digest of the problem: the apps and their load, what is scripted, the simulation's rules and the goal.
 * Manifests are left out, because editing them is how a challenge is solved, unless it is an incident that has begun.
 */
export function sealOf(scenario: Scenario, { goal, lockPools, clientSettings, onCall }: Challenge): string {
  const { seed, duration, history, apps, timeline, cluster } = scenario;
  const { rules, parameters, systemPods, zones } = { ...DEFAULT_CLUSTER, ...cluster };
  const pools = lockPools ? [zones, cluster.nodePools ?? null] : null;
  const aims = goal.map((each) => ({ ...each, say: undefined }));
  const problem = [seed, duration, history, apps, scriptedPart(timeline), rules, parameters, systemPods, pools, aims];
  // A part that a scenario lacks adds nothing, so that seals stay the same when the format grows.
  const more = [scenario.startTime, scenario.backends, onCall && [onCall, cluster, scenario.manifests]];
  const terms = [cluster.region, cluster.mode === 'autopilot' || undefined, clientSettings ? 'client' : undefined];
  return checksumOf(canonicalJson([...problem, ...[...more, ...terms].filter((part) => part !== undefined)]));
}

/** Seals a challenge that has no seal yet, before the learner can change it. */
export function sealed(scenario: Scenario): Scenario {
  const { challenge } = scenario;
  if (!challenge || challenge.seal !== undefined) return scenario;
  return { ...scenario, challenge: { ...challenge, seal: sealOf(scenario, challenge) } };
}
