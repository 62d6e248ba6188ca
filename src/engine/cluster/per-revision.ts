import { Cache } from '../base/caching';
import type { World } from './world';

/** Memoises a function of the world for as long as that counter stays the same. */
export function perRevision<T>(
  counter: 'configRevision' | 'clusterRevision' | 'nodeRevision',
  derive: (world: World) => T,
): (world: World) => T {
  const known = new Cache<World, { revision: number; value: T }>();
  return (world) => {
    // Not `world[counter]`, which V8 looks up slowly once it has seen several names there.
    const revision =
      counter === 'configRevision'
        ? world.configRevision
        : counter === 'nodeRevision'
          ? world.nodeRevision
          : world.clusterRevision;
    const last = known.get(world);
    if (last?.revision === revision) return last.value;
    const value = derive(world);
    known.set(world, { revision, value });
    return value;
  };
}
