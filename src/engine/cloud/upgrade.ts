import { isRegistered } from '../cluster/nodes';
import { setTimer } from '../cluster/timers';
import type { Node, Pool, World } from '../cluster/world';
import { addNodes, removeNode } from './instances';
import { DRAIN_RETRY_SECONDS } from './node-trouble';
import { isKeptByPool } from './pools';
import { continueBlueGreen, createGreenNodes } from './upgrade-blue-green';
import { recordUpgrade } from './upgrade-report';
import { isExtra } from './upgrade-state';
import { continueSurge } from './upgrade-surge';

const isLive = (world: World, pool: Pool): boolean => world.pools.get(pool.name) === pool;

const replaceable = (pool: Pool): Node[] =>
  [...pool.nodes].filter((node) => isKeptByPool(node) && node.state !== 'failed');

/** Upgrades the pools one after another. */
export function startUpgrade(world: World, pools: Pool[]): void {
  const [pool, ...queue] = pools.filter((each) => isLive(world, each) && !each.upgrade);
  if (pool) replaceNodes(world, pool, replaceable(pool), queue);
}

/** GKE moves a pool to other machines by its upgrade settings. An upgrade that is under way finishes first. */
export function replaceOutdatedNodes(world: World, pool: Pool): void {
  for (const node of [...pool.nodes].filter((each) => !isRegistered(each) && each.outdated)) {
    removeNode(world, node);
    // A surge upgrade asks for its node again, and a blue node has its successor.
    if (isExtra(node)) continue;
    const green = node.upgrade === 'new' ? pool.upgrade?.blueGreen?.green : undefined;
    const added = addNodes(world, pool, node.zone, 1, green ? 'new' : null);
    green?.push(...added);
  }
  const old = pool.upgrade ? [] : replaceable(pool).filter(({ outdated }) => outdated);
  if (old.length > 0) replaceNodes(world, pool, old, []);
}

function replaceNodes(world: World, pool: Pool, old: Node[], queue: Pool[]): void {
  const waiting = pool.spec.zones.flatMap((zone) => old.filter((node) => node.zone === zone));
  const blueGreen =
    pool.spec.upgradeSettings?.strategy === 'BLUE_GREEN' ? createGreenNodes(world, pool, waiting) : null;
  pool.upgrade = { startedAt: world.time, total: waiting.length, waiting, replacements: [], blueGreen, queue };
  recordUpgrade(world, pool, 'started');
  continueUpgrade(world, pool);
}

export function continueUpgrade(world: World, pool: Pool): void {
  const { upgrade } = pool;
  if (!upgrade) return;
  if (isLive(world, pool)) {
    const { blueGreen } = upgrade;
    const isDone = blueGreen ? continueBlueGreen(world, pool, upgrade, blueGreen) : continueSurge(world, pool, upgrade);
    if (!isDone) return setTimer(world.timers, world.time + DRAIN_RETRY_SECONDS, { kind: 'upgrade', pool });
    recordUpgrade(world, pool, 'finished');
  }
  pool.upgrade = null;
  if (isLive(world, pool)) replaceOutdatedNodes(world, pool);
  startUpgrade(world, upgrade.queue);
}
