import type { Node, Pool } from '../cluster/world';

/**
 * `old` is being replaced, by a `surge` node that then becomes `new`, or by a `recreated` one. In a blue-green upgrade
 * all `blue` nodes are replaced by `new` ones. The autoscaler removes none of them, and plans no moves onto them.
 */
export type UpgradeRole = 'old' | 'surge' | 'new' | 'recreated' | 'blue';

/** A node beyond its pool's size. */
export const isExtra = ({ upgrade }: Pick<Node, 'upgrade'>): boolean => upgrade === 'surge' || upgrade === 'blue';

/** One node's replacement in a surge upgrade. */
export interface Replacement {
  readonly old: Node;
  /** False if the old node goes first. */
  surges: boolean;
  fresh: Node | null;
  /** When its pods are forced out. Null until the drain begins. */
  drainEndsAt: number | null;
  isOldDeleted: boolean;
}

export interface BlueGreen {
  phase: 'creating' | 'batch' | 'batchSoak' | 'poolSoak' | 'deleting';
  /** The end of a soak. */
  until: number;
  readonly green: Node[];
  /** The blue nodes whose drain has begun. */
  drained: Node[];
}

export interface Upgrade {
  readonly startedAt: number;
  readonly total: number;
  /** The old nodes whose turn has not come, zone by zone. */
  waiting: Node[];
  replacements: Replacement[];
  readonly blueGreen: BlueGreen | null;
  /** The pools to upgrade after this one. */
  readonly queue: Pool[];
}

export type UpgradeStage =
  | 'started'
  | 'running'
  | 'finished'
  | 'awaitsNode'
  | 'noCapacity'
  | 'draining'
  | 'forced'
  | 'newNode'
  | 'awaitsBatch'
  | 'soaking'
  | 'deleting';

export interface UpgradeEvidence {
  kind: 'world.upgrade';
  stage: UpgradeStage;
  pool: string;
  /** Empty for a stage of the whole pool. */
  node: string;
  /** Null for a blue-green upgrade. */
  surge: { maxSurge: number; maxUnavailable: number } | null;
  /** Whether other settings could help. They cannot on Autopilot, or while a zone is down. */
  isConfigurable: boolean;
  done: number;
  total: number;
  seconds: number;
  /** When the stage ends at the latest, if that is known. */
  until: number | null;
  /** Of `forced`. */
  pods: number;
}
