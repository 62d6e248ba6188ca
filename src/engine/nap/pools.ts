import { LABEL } from '../../kube/well-known';
import { createPool, deletePool } from '../cloud/pools';
import type { Pool, World } from '../cluster/world';

/** If pools are created one at a time, this one waits for the earlier ones. */
export function provisionPool(world: World, spec: Pool['spec']): Pool {
  const earlier = world.rules.napConcurrentPools ? [] : [...world.pools.values()].map(({ readyAt }) => readyAt);
  return createPool(world, spec, true, Math.max(world.time, ...earlier));
}

/** Pools made by hand are never deleted. Those of a class are, also without the cluster's auto-provisioning. */
export function deleteEmptyPools(world: World): Pool[] {
  const empty: Pool[] = [];
  for (const pool of world.pools.values()) {
    if (!pool.autoProvisioned || pool.nodes.size > 0 || pool.readyAt > world.time) continue;
    if (world.settings.autoProvisioning || pool.spec.labels?.[LABEL.computeClass] !== undefined) empty.push(pool);
  }
  for (const pool of empty) deletePool(world, pool);
  return empty;
}
