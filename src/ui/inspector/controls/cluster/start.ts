import type { ClusterView, ConfigView } from '../../../../engine/views/views';
import type { Manifest } from '../../../../kube/kinds';
import { isScalable, qualifiedName, withReplicas } from '../../../../kube/manifests';
import { measuredFrom } from '../../../../scenario/measured/field';
import type { Scenario } from '../../../../scenario/scenario';
import { shiftStartTime } from '../../../../scenario/start-time';
import type { Pool } from '../lookups';

/** The pool with its current size in each zone. */
function atPresentSize(pool: Pool, { pools }: ClusterView): Pool {
  const live = pools.find(({ name }) => name === pool.name);
  const count = (zone: string): number => live?.nodesByZone.get(zone) ?? 0;
  const [first = 0, ...others] = pool.zones.map(count);
  const even = others.every((size) => size === first);
  return { ...pool, nodes: even ? first : Object.fromEntries(pool.zones.map((zone) => [zone, count(zone)])) };
}

/** A manually set count is written to the manifest. A count chosen by an HPA is not, as the HPA will set it again. */
function atPresentScale(manifest: Manifest, { workloads }: ClusterView): Manifest {
  if (!isScalable(manifest)) return manifest;
  const live = workloads.find(({ app }) => app === qualifiedName(manifest.metadata));
  return live && !live.hpa ? withReplicas(manifest, live.replicas) : manifest;
}

/** The scenario that has the present set-up at 0:00, followed by the actions that are still to come. */
export function startingHere(scenario: Scenario, config: ConfigView, view: ClusterView): Scenario {
  const later = <T extends { at: number }>(items: T[]): T[] =>
    items.filter(({ at }) => at > view.time).map((item) => ({ ...item, at: item.at - view.time }));
  const provisioned = view.pools.filter((pool) => pool.autoProvisioned).map((pool) => pool.name);
  const pools = config.pools.filter(({ name }) => !provisioned.includes(name));
  return {
    ...scenario,
    ...(scenario.startTime && { startTime: shiftStartTime(scenario.startTime, view.time) }),
    cluster: { ...config.settings, nodePools: pools.map((pool) => atPresentSize(pool, view)) },
    apps: config.apps,
    ...(Object.keys(config.backends).length > 0 && { backends: config.backends }),
    manifests: config.manifests.map((manifest) => atPresentScale(manifest, view)),
    timeline: later(scenario.timeline),
    expect: [],
    ...(scenario.measured && { measured: measuredFrom(scenario.measured, view.time) }),
  };
}
