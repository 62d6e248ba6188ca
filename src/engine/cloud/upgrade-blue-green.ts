import { toSeconds } from '../../kube/duration';
import { toFraction } from '../../kube/schema/fields';
import { DEFAULT_UPGRADE } from '../../scenario/upgrade-settings';
import { isRegistered } from '../cluster/nodes';
import { deletePod } from '../cluster/pods';
import type { Node, Pool, World } from '../cluster/world';
import { addNodes } from './instances';
import { evictPodsOf, needsMoving, RETIREMENT_LIMIT_SECONDS } from './node-trouble';
import { recordUpgrade } from './upgrade-report';
import type { BlueGreen, Upgrade } from './upgrade-state';
import { deleteIfDrained, exists, keepCordoned, overruleBudgets, setRole } from './upgrade-steps';

export function createGreenNodes(world: World, pool: Pool, blue: Node[]): BlueGreen {
  for (const node of blue) setRole(world, node, 'blue');
  const sizeIn = (zone: string): number => blue.filter((node) => node.zone === zone).length;
  const green = pool.spec.zones.flatMap((zone) => addNodes(world, pool, zone, sizeIn(zone), 'new'));
  return { phase: 'creating', until: world.time, green, drained: [] };
}

function batchSize({ spec }: Pool, total: number): number {
  const { batchNodeCount, batchPercentage } = { ...DEFAULT_UPGRADE, ...spec.upgradeSettings };
  if (batchPercentage === undefined) return batchNodeCount;
  const share = toFraction(batchPercentage);
  return share === 0 ? 0 : Math.max(1, Math.floor(share * total + 1e-9));
}

const isStopping = ({ pods, trouble }: Node): boolean =>
  trouble !== 'down' && pods.some(({ deletedAt }) => deletedAt !== null);

/** Returns whether the pool is done. Pods that a budget holds stay on their node until the last phase. */
export function continueBlueGreen(world: World, pool: Pool, upgrade: Upgrade, state: BlueGreen): boolean {
  const { batchSoakDuration, nodePoolSoakDuration } = { ...DEFAULT_UPGRADE, ...pool.spec.upgradeSettings };
  const enter = (phase: BlueGreen['phase'], seconds = 0): void => {
    state.phase = phase;
    state.until = world.time + seconds;
  };
  const isDue = (phase: BlueGreen['phase']): boolean => state.phase === phase && world.time >= state.until;
  upgrade.waiting = upgrade.waiting.filter((node) => exists(world, node));
  state.drained = state.drained.filter((node) => exists(world, node));
  if (state.phase === 'creating') {
    const awaited = state.green.filter((node) => exists(world, node) && !isRegistered(node));
    if (awaited.some((node) => node.state === 'failed')) recordUpgrade(world, pool, 'noCapacity');
    if (awaited.length > 0) return false;
    enter('batchSoak');
  }
  for (const node of [...upgrade.waiting, ...state.drained]) keepCordoned(world, node);
  if (isDue('batchSoak')) {
    const batch = upgrade.waiting.splice(0, batchSize(pool, upgrade.total));
    state.drained.push(...batch);
    if (batch.length > 0) enter('batch');
    else {
      enter('poolSoak', toSeconds(nodePoolSoakDuration));
      for (const node of state.green) setRole(world, node, null);
      recordUpgrade(world, pool, 'soaking', { until: state.until });
    }
  }
  if (isDue('poolSoak')) {
    enter('deleting');
    state.drained.push(...upgrade.waiting.splice(0));
    for (const node of state.drained) {
      overruleBudgets(world, node);
      for (const pod of node.pods.filter(needsMoving)) deletePod(world, pod, RETIREMENT_LIMIT_SECONDS);
    }
  }
  if (state.phase === 'deleting') {
    state.drained = state.drained.filter((node) => !deleteIfDrained(world, node));
    return state.drained.length === 0;
  }
  for (const node of state.drained) evictPodsOf(world, node);
  if (state.phase === 'batch' && !state.drained.some(isStopping)) enter('batchSoak', toSeconds(batchSoakDuration));
  return false;
}
