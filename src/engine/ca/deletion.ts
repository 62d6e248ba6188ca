import { MINUTE } from '../../kube/duration';
import type { Taint } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import type { PlaceablePod } from '../cluster/placement';
import { BudgetLedger } from './budgets';
import { Deadlines } from './deadlines';
import { findAwaitedPod, findPodsToMove, type Blocker } from './drain-rules';
import type { CaHost, CaNode, NodeGroup } from './host';
import { noteActivity, type CaMemory } from './memory';
import type { CaOptions } from './options';
import { isExpendable, isNodeBound } from './pod-traits';
import type { Scan } from './scan';
import type { Unneeded } from './unneeded';
import type { Utilization } from './utilization';

// Removes one node, between and across scans: taint, wait, evict and retry, wait for the pods to go, delete.

const DELETION_TAINT: Taint = { key: TAINT.toBeDeleted, effect: 'NoSchedule' };
const EVICTION_RETRY_SECONDS = 10;
const POLL_SECONDS = 5;
const SHUTDOWN_HEADROOM_SECONDS = 30;
const CRITICAL_PRIORITY = 1_000_000_000;
const CRITICAL_GRACE_SECONDS = 10 * MINUTE;

/** Pods that are evicted together. */
interface Wave {
  pods: PlaceablePod[];
  maxGraceSeconds: number;
}

type Stage =
  | { name: 'tainted' }
  | { name: 'evicting'; wave: Wave; refused: PlaceablePod[]; until: number }
  | { name: 'stopping'; wave: Wave; until: number };

export interface Deletion {
  readonly node: CaNode;
  readonly group: NodeGroup;
  /** False if the node was empty when it was chosen. */
  readonly drains: boolean;
  /** It goes because its ComputeClass prefers other nodes, and not because it is unneeded. */
  readonly migrates: boolean;
  readonly podsToMove: readonly PlaceablePod[];
  readonly utilization: Utilization;
  readonly unneededSince: number;
  readonly startedAt: number;
  stage: Stage;
  laterWaves: Wave[];
  dueAt: number;
}

export type DrainFailure =
  | { code: 'blocked'; blocker: Blocker }
  | { code: 'notEmpty' | 'refused' | 'stillRunning'; pods: PlaceablePod[] };

/** `failure` is null if the node is gone. */
export interface DeletionEnd {
  deletion: Deletion;
  failure: DrainFailure | null;
}

type Progress = 'waiting' | 'drained' | DrainFailure;

export function startDeletion(
  scan: Scan,
  node: CaNode,
  { group, podsToMove, utilization, since }: Unneeded,
  migrates = false,
): Deletion {
  const { host, memory, options, clock } = scan;
  const deletion: Deletion = {
    node,
    group,
    drains: podsToMove.length > 0,
    migrates,
    podsToMove,
    utilization,
    unneededSince: since,
    startedAt: clock.now,
    stage: { name: 'tainted' },
    laterWaves: [],
    dueAt: clock.now + options.caDelayAfterTaintSeconds,
  };
  host.setTaint(node, DELETION_TAINT, true);
  memory.deletions.set(node, deletion);
  noteActivity(memory, group.id, 'delete', clock.now);
  scan.changed = true;
  return deletion;
}

function wavesOf(pods: PlaceablePod[], options: CaOptions): Wave[] {
  const goesLast = ({ shape }: PlaceablePod): boolean =>
    options.caCriticalPodsLast && shape.priority >= CRITICAL_PRIORITY;
  return [
    { pods: pods.filter((pod) => !goesLast(pod)), maxGraceSeconds: options.caMaxGraceSeconds },
    { pods: pods.filter(goesLast), maxGraceSeconds: CRITICAL_GRACE_SECONDS },
  ];
}

/** The cluster may have changed during the delay, so the drain rules are checked again. */
function beginDrain(host: CaHost, deletion: Deletion): Progress {
  const { options } = host;
  const pods = deletion.node.pods.filter(({ shape }) => !isExpendable(shape, options));
  const context = { host, options, clock: new Deadlines(host.time), budgets: new BudgetLedger(host) };
  const awaited = findAwaitedPod(pods, context);
  if (awaited) return { code: 'notEmpty', pods: [awaited] };
  const toMove = findPodsToMove(pods, context);
  if (!Array.isArray(toMove)) return { code: 'blocked', blocker: toMove };
  if (!deletion.drains && toMove.length > 0) return { code: 'notEmpty', pods: toMove };
  deletion.laterWaves = wavesOf(
    toMove.filter(({ shape }) => !isNodeBound(shape)),
    options,
  );
  return beginWave(host, deletion);
}

function beginWave(host: CaHost, deletion: Deletion): Progress {
  const wave = deletion.laterWaves.shift();
  return wave ? evict(host, deletion, wave, wave.pods, host.time + host.options.caMaxEvictionSeconds) : 'drained';
}

const stillOn = (node: CaNode, pods: readonly PlaceablePod[]): PlaceablePod[] =>
  pods.filter((pod) => node.pods.includes(pod));

function evict(host: CaHost, deletion: Deletion, wave: Wave, pods: readonly PlaceablePod[], until: number): Progress {
  const refused = stillOn(deletion.node, pods).filter(
    (pod) => pod.deletedAt === null && !host.evict(pod, wave.maxGraceSeconds),
  );
  if (refused.length === 0) {
    return awaitShutdown(host, deletion, wave, host.time + wave.maxGraceSeconds + SHUTDOWN_HEADROOM_SECONDS);
  }
  deletion.stage = { name: 'evicting', wave, refused, until };
  deletion.dueAt = host.time + EVICTION_RETRY_SECONDS;
  return 'waiting';
}

function awaitShutdown(host: CaHost, deletion: Deletion, wave: Wave, until: number): Progress {
  const pods = stillOn(deletion.node, wave.pods);
  if (pods.length === 0) return beginWave(host, deletion);
  if (host.time >= until) return { code: 'stillRunning', pods };
  deletion.stage = { name: 'stopping', wave, until };
  deletion.dueAt = host.time + POLL_SECONDS;
  return 'waiting';
}

function advance(host: CaHost, deletion: Deletion): Progress {
  const { stage } = deletion;
  if (stage.name === 'tainted') return beginDrain(host, deletion);
  if (stage.name === 'stopping') return awaitShutdown(host, deletion, stage.wave, stage.until);
  if (host.time >= stage.until) return { code: 'refused', pods: stage.refused };
  return evict(host, deletion, stage.wave, stage.refused, stage.until);
}

/** Does the work that is due, and returns the deletions that have ended. */
export function advanceDeletions(host: CaHost, memory: CaMemory): DeletionEnd[] {
  const ended: DeletionEnd[] = [];
  for (const [node, deletion] of memory.deletions) {
    if (deletion.dueAt > host.time) continue;
    // Something else may have removed the node meanwhile.
    const present = host.nodes().includes(node);
    const progress = present ? advance(host, deletion) : 'drained';
    if (progress === 'waiting') continue;
    if (progress !== 'drained') host.setTaint(node, DELETION_TAINT, false);
    else if (present) host.deleteInstance(node);
    memory.deletions.delete(node);
    memory.settled = null;
    ended.push({ deletion, failure: progress === 'drained' ? null : progress });
  }
  return ended;
}

export function nextDeletionWorkAt({ deletions }: CaMemory): number {
  let dueAt = Infinity;
  for (const deletion of deletions.values()) dueAt = Math.min(dueAt, deletion.dueAt);
  return dueAt;
}
