import { DEFAULT_UPGRADE } from '../../scenario/upgrade-settings';
import type { Node, Pool, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { recordDecision } from '../history/history';
import type { Upgrade, UpgradeEvidence, UpgradeStage } from './upgrade-state';

type Stage = Pick<UpgradeEvidence, 'stage' | 'until'>;
type Details = Partial<Pick<UpgradeEvidence, 'node' | 'until' | 'pods'>>;

/** They are read at each step, so a change applies to an upgrade that is under way. */
export function surgeOf({ spec }: Pool): NonNullable<UpgradeEvidence['surge']> {
  const { maxSurge, maxUnavailable } = { ...DEFAULT_UPGRADE, ...spec.upgradeSettings };
  return { maxSurge, maxUnavailable };
}

export function progressOf({ total, waiting, replacements, blueGreen }: Upgrade): { done: number; total: number } {
  return { done: total - waiting.length - replacements.length - (blueGreen?.drained.length ?? 0), total };
}

function findingOf(world: World, pool: Pool, upgrade: Upgrade, stage: UpgradeStage, details: Details): Finding {
  const { node = '', until = null, pods = 0 } = details;
  const surge = upgrade.blueGreen ? null : surgeOf(pool);
  const isConfigurable = world.settings.mode !== 'autopilot' && !world.faults.some(({ kind }) => kind === 'loseZone');
  const seconds = world.time - upgrade.startedAt;
  return {
    time: world.time,
    controller: 'Cloud',
    subject: node ? { kind: 'node', name: node } : { kind: 'pool', name: pool.name },
    reason: 'UPGRADE_NODES',
    acted: stage !== 'noCapacity',
    evidence: {
      kind: 'world.upgrade',
      stage,
      pool: pool.name,
      node,
      surge,
      isConfigurable,
      ...progressOf(upgrade),
      seconds,
      until,
      pods,
    },
  };
}

export function recordUpgrade(world: World, pool: Pool, stage: UpgradeStage, details: Details = {}): void {
  if (pool.upgrade) recordDecision(world, findingOf(world, pool, pool.upgrade, stage, details), stage);
}

function awaiting(nodes: Node[]): Stage {
  if (nodes.some(({ state }) => state === 'failed')) return { stage: 'noCapacity', until: null };
  return { stage: 'awaitsNode', until: nodes.reduce((last, { readyAt }) => Math.max(last, readyAt), 0) };
}

/** What a node that an upgrade is replacing waits for, and until when. Null for any other node. */
export function upgradeStageOf(node: Node): Stage | null {
  const { upgrade } = node.pool;
  if (node.upgrade === 'blue' && upgrade?.blueGreen) {
    const { phase, until, green } = upgrade.blueGreen;
    if (phase === 'creating') return awaiting(green);
    if (phase === 'deleting') return { stage: 'deleting', until: null };
    if (phase === 'poolSoak') return { stage: 'soaking', until };
    return { stage: 'awaitsBatch', until: phase === 'batchSoak' ? until : null };
  }
  const replacement = node.upgrade === 'old' && upgrade?.replacements.find(({ old }) => old === node);
  if (!replacement) return null;
  const { drainEndsAt, fresh } = replacement;
  return drainEndsAt === null ? awaiting(fresh ? [fresh] : []) : { stage: 'draining', until: drainEndsAt };
}

export function inspectNodeUpgrade(world: World, node: Node): Finding[] {
  const { pool } = node;
  if (!pool.upgrade || !node.upgrade) return [];
  const { stage, until } = upgradeStageOf(node) ?? { stage: 'newNode', until: null };
  return [{ ...findingOf(world, pool, pool.upgrade, stage, { node: node.name, until }), acted: false }];
}

/** The node that the upgrade has waited for longest. */
export const slowestNodeOf = ({ upgrade }: Pool): Node | undefined =>
  upgrade?.replacements.map(({ old, fresh, isOldDeleted }) => (isOldDeleted && fresh) || old)[0] ??
  upgrade?.blueGreen?.drained[0] ??
  upgrade?.waiting[0];

export const inspectPoolUpgrade = (world: World, pool: Pool): Finding[] =>
  pool.upgrade ? [{ ...findingOf(world, pool, pool.upgrade, 'running', {}), acted: false }] : [];
