import type { World } from '../cluster/world';

export interface CaState {
  dueAt: number;
}

export const createCaState = (_seed: number): CaState => ({ dueAt: 0 });

export function runClusterAutoscaler(world: World): void {
  world.ca.dueAt = world.time + world.rules.caScanSeconds;
}
