import { Cache } from '../base/caching';
import type { World } from './world';

/** Memoises a function of the world for as long as that counter stays the same. */
export function perRevision<T>(
  counter: 'configRevision' | 'clusterRevision' | 'nodeRevision',
  derive: (world: World) => T,
): (world: World) => T {
  const known = new Cache<World, { revision: number; value: T }>();
  return (world) => {
    const revision = world[counter];
    const last = known.get(world);
    if (last?.revision === revision) return last.value;
    const value = derive(world);
    known.set(world, { revision, value });
    return value;
  };
}
