import { setTimer } from '../cluster/timers';
import type { Pool, World } from '../cluster/world';
import { DRAIN_RETRY_SECONDS } from './node-trouble';
import { isKeptByPool } from './pools';
import { continueBlueGreen, createGreenNodes } from './upgrade-blue-green';
import { recordUpgrade } from './upgrade-report';
import { continueSurge } from './upgrade-surge';

const isLive = (world: World, pool: Pool): boolean => world.pools.get(pool.name) === pool;

/** Upgrades the pools one after another. */
export function startUpgrade(world: World, pools: Pool[]): void {
  const [pool, ...queue] = pools.filter((each) => isLive(world, each) && !each.upgrade);
  if (!pool) return;
  const old = [...pool.nodes].filter((node) => isKeptByPool(node) && node.state !== 'failed');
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
  startUpgrade(world, upgrade.queue);
}
