import { nodeShape } from '../../gke/node-shape';
import { regionOf } from '../../gke/node-labels';
import { noResources } from '../../kube/requests';
import { findFault } from '../cluster/config';
import { addRequests, type PodShape } from '../cluster/placement';
import type { Pool, World } from '../cluster/world';
import { placesOf } from '../volumes/filters';
import { checkNode } from './node-filters';

/** Where a Pending pod's claims let it run. */
export interface DiskPlaces {
  /** Zones, or nodes. Empty if its disks have none in common. */
  places: string[];
  /** True if a disk exists already, false if it can only be created there. */
  isBound: boolean;
  isZoneLost: boolean;
  /** No pool is in any of the zones, and a node of this one would take the pod. */
  widen: { pool: string; zones: string[]; zone: string } | null;
}

/** Checked on one of the pool's nodes, with only its DaemonSets' pods on it. */
function wouldTake(world: World, { spec, nodes }: Pool, zone: string, shape: PodShape): boolean {
  const [model] = nodes;
  if (!model || regionOf(model.zone) !== regionOf(zone)) return false;
  if (findFault(world, 'stockout', { pool: spec.name, zone, machine: spec })) return false;
  const pods = model.pods.filter(({ pinnedNode }) => pinnedNode);
  const requested = noResources();
  for (const pod of pods) addRequests(requested, pod.shape, 1);
  return !checkNode(shape, { ...nodeShape(spec, zone, world.rules), name: '', unschedulable: false, pods, requested });
}

/** Null if its claims name no place. */
export function findDiskPlaces(world: World, shape: PodShape): DiskPlaces | null {
  const { bound = [], unbound = [] } = shape.volumes ?? {};
  const [first, ...others] = [...bound, ...unbound].map(placesOf).filter((each) => each.length > 0);
  if (!first) return null;
  const places = first.filter((place) => others.every((other) => other.includes(place)));
  const working = places.filter((zone) => !findFault(world, 'loseZone', { zone }));
  const pools = [...world.pools.values()];
  const hasPool = pools.some(({ spec }) => spec.zones.some((zone) => working.includes(zone)));
  const [widen = null] = (hasPool ? [] : working).flatMap((zone) =>
    pools
      .filter((pool) => !pool.autoProvisioned && wouldTake(world, pool, zone, shape))
      .map(({ name, spec }) => ({ pool: name, zones: spec.zones, zone })),
  );
  return { places, isBound: bound.length > 0, isZoneLost: working.length === 0, widen };
}
