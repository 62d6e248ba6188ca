import { TAINT } from '../../kube/well-known';
import { isRegistered } from '../cluster/nodes';
import type { Node, Pool, World } from '../cluster/world';
import { addNodes, removeNode } from './instances';
import { evictPodsOf, RETIREMENT_LIMIT_SECONDS, retireNode } from './node-trouble';
import { isKeptByPool } from './pools';
import { recordUpgrade, surgeOf } from './upgrade-report';
import type { Replacement, Upgrade } from './upgrade-state';
import { deleteIfDrained, exists, keepCordoned, overruleBudgets, setRole } from './upgrade-steps';

const MOST_AT_ONCE = 100;

/** The old node leaves by another way, such as a resize or a repair, so its surge node is not needed. */
function abandon(world: World, { old, fresh }: Replacement): void {
  setRole(world, old, null);
  if (!exists(world, fresh)) return;
  setRole(world, fresh, null);
  retireNode(world, fresh);
}

/** A Spot pool does not wait for its surge node to be Ready. */
const mayDrain = ({ old, surges, fresh }: Replacement): boolean =>
  !surges || fresh?.state === 'ready' || (old.hardware.spot === true && fresh?.state === 'booting');

/** Returns whether the old node is gone. */
function drain(world: World, replacement: Replacement): boolean {
  const { old } = replacement;
  if (replacement.drainEndsAt === null) {
    replacement.drainEndsAt = world.time + RETIREMENT_LIMIT_SECONDS;
    recordUpgrade(world, old.pool, 'draining', { node: old.name, until: replacement.drainEndsAt });
  }
  if (world.time >= replacement.drainEndsAt) {
    overruleBudgets(world, old);
    removeNode(world, old);
    return true;
  }
  keepCordoned(world, old);
  evictPodsOf(world, old);
  return deleteIfDrained(world, old);
}

/** Returns whether the replacement is over. */
function advance(world: World, replacement: Replacement): boolean {
  const { old, surges } = replacement;
  const addFresh = (role: Node['upgrade']): Node | null => addNodes(world, old.pool, old.zone, 1, role)[0] ?? null;
  if (!replacement.isOldDeleted) {
    if (!exists(world, old) || !isKeptByPool(old)) {
      abandon(world, replacement);
      return true;
    }
    if (surges && !exists(world, replacement.fresh)) replacement.fresh = addFresh('surge');
    if (replacement.drainEndsAt === null && !mayDrain(replacement)) {
      if (replacement.fresh?.state === 'failed') recordUpgrade(world, old.pool, 'noCapacity', { node: old.name });
      return false;
    }
    if (!drain(world, replacement)) return false;
    replacement.isOldDeleted = true;
    if (replacement.fresh) setRole(world, replacement.fresh, 'new');
    else replacement.fresh = addFresh('recreated');
  }
  const { fresh } = replacement;
  if (!exists(world, fresh)) return true;
  if (isRegistered(fresh)) setRole(world, fresh, null);
  return isRegistered(fresh);
}

/** One that the autoscaler is removing needs no upgrade, unless it stays after all. */
const canStart = (node: Node): boolean =>
  isRegistered(node) && !node.taints.some(({ key }) => key === TAINT.toBeDeleted);

/** Replaces the nodes of one zone at a time. Returns whether the pool is done. */
export function continueSurge(world: World, pool: Pool, upgrade: Upgrade): boolean {
  const { maxSurge, maxUnavailable } = surgeOf(pool);
  const count = (surges: boolean): number => upgrade.replacements.filter((each) => each.surges === surges).length;
  for (const replacement of upgrade.replacements) {
    const { fresh, drainEndsAt } = replacement;
    if (fresh?.state !== 'failed' || drainEndsAt !== null || count(false) >= maxUnavailable) continue;
    // There is no machine for a surge node, and the old one may be unavailable instead.
    if (exists(world, fresh)) removeNode(world, fresh);
    replacement.fresh = null;
    replacement.surges = false;
  }
  upgrade.replacements = upgrade.replacements.filter((each) => !advance(world, each));
  upgrade.waiting = upgrade.waiting.filter(
    (node) => exists(world, node) && isKeptByPool(node) && node.state !== 'failed',
  );
  const zone = (upgrade.replacements[0]?.old ?? upgrade.waiting[0])?.zone;
  const started: Replacement[] = [];
  for (const old of upgrade.waiting.filter((node) => node.zone === zone && canStart(node))) {
    const surges = count(true) < maxSurge;
    if ((!surges && count(false) >= maxUnavailable) || upgrade.replacements.length >= MOST_AT_ONCE) break;
    const replacement = { old, surges, fresh: null, drainEndsAt: null, isOldDeleted: false };
    setRole(world, old, 'old');
    started.push(replacement);
    upgrade.replacements.push(replacement);
  }
  upgrade.waiting = upgrade.waiting.filter((node) => node.upgrade !== 'old');
  upgrade.replacements = upgrade.replacements.filter((each) => !(started.includes(each) && advance(world, each)));
  return upgrade.waiting.length + upgrade.replacements.length === 0;
}
