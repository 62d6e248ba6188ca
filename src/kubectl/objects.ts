import type { World } from '../engine/cluster/world';
import { resourcesNamed } from './kinds';
import type { KubeObject } from './resources/resource';

/** The items of `kubectl get KINDS --all-namespaces -o json`. */
export function listObjects(world: World, kinds: readonly string[]): KubeObject[] {
  const resources = new Set(kinds.flatMap(resourcesNamed));
  return [...resources].flatMap((resource) => resource.list(world).map((item) => item.object()));
}
