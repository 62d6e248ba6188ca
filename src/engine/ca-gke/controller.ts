import { MINUTE } from '../../kube/duration';
import { nextMultiple } from '../base/clock';
import { randomStream, type RandomStream } from '../base/random';
import { advanceDeletions, nextDeletionWorkAt } from '../ca/deletion';
import type { CaNode } from '../ca/host';
import { runScan, type ScanReport } from '../ca/loop';
import { createMemory, type CaMemory } from '../ca/memory';
import { isPlaceholder } from '../ca/pod-traits';
import type { Survey } from '../ca/survey';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';
import { deleteEmptyPools } from '../nap/pools';
import type { StayCause } from './evidence';
import { recordStays } from './feed/no-scale-down';
import { recordExpendable, recordRefusals, recordStandstill } from './feed/no-scale-up';
import { recordDeletionEnded, recordDeletionsStarted, recordNewlyUnneeded } from './feed/scale-down';
import { recordFailure, recordPoolsDeleted, recordRaisedToMinimum, recordScaleUp } from './feed/scale-up';
import { pruneTopics, type Topic } from './feed/topics';
import { endOperations, logStatus, type Operation } from './feed/visibility';
import { specsOf, type CaFinding } from './findings/common';
import { describeObstacle } from './findings/scale-down';
import { refusalFindings } from './findings/scale-up';
import { GkeHost } from './host';
import { updatePlaceholders, type Placeholders } from './placeholders';

// Runs the autoscaler on the simulated cluster, and keeps what is needed to explain it.

/** The longest delay before a node's reason for staying is recorded. */
const REVIEW_SECONDS = MINUTE;

export interface CaState {
  /** The next scan, or deletion work before it. */
  dueAt: number;
  scanAt: number;
  reviewAt: number;
  readonly memory: CaMemory;
  readonly ties: RandomStream;
  report: ScanReport | null;
  /** From the last scan that reached scale-down. */
  survey: Survey | null;
  /** Why the last scan could not help pods. */
  readonly refusals: Map<PodShape, CaFinding[]>;
  /** The cluster and pool settings as of that scan. */
  scannedSpecs: readonly object[];
  /** For each paused node, why its removal failed, with the figures at that time. */
  readonly obstacles: Map<CaNode, StayCause>;
  /** By pool. */
  readonly lastScaleUps: Map<string, CaFinding>;
  readonly topics: Map<string, Topic>;
  placeholders: ReadonlyMap<string, Placeholders>;
  readonly eventIds: RandomStream;
  operations: Operation[];
  /** The last `status` entry of the visibility log. */
  status: { count: number; target: number; dueAt: number } | null;
}

export const createCaState = (seed: number): CaState => ({
  dueAt: 0,
  scanAt: 0,
  reviewAt: 0,
  memory: createMemory(),
  ties: randomStream(seed, 'ca ties'),
  report: null,
  survey: null,
  refusals: new Map(),
  scannedSpecs: [],
  obstacles: new Map(),
  lastScaleUps: new Map(),
  topics: new Map(),
  placeholders: new Map(),
  eventIds: randomStream(seed, 'ca event ids'),
  operations: [],
  status: null,
});

function keepEvidence(world: World, report: ScanReport): void {
  const { ca } = world;
  ca.report = report;
  ca.survey = report.survey ?? ca.survey;
  ca.scannedSpecs = specsOf(world);
  if (ca.refusals.size > 0) ca.refusals.clear();
  for (const unhelped of report.plan?.unhelped ?? [])
    if (!isPlaceholder(unhelped.shape)) ca.refusals.set(unhelped.shape, refusalFindings(world, unhelped));
  for (const node of ca.obstacles.keys()) if (!ca.memory.paused.has(node)) ca.obstacles.delete(node);
  for (const [node, { obstacle }] of ca.memory.paused) {
    if (report.survey?.unremovable.get(node) === obstacle) ca.obstacles.set(node, describeObstacle(world, obstacle));
  }
}

function recordActions(world: World, report: ScanReport, awaited: readonly string[]): void {
  const { plan, failures, deletionsStarted, raisedToMinimum, survey, migration } = report;
  for (const failure of failures) recordFailure(world, failure);
  for (const id of awaited) if (!world.ca.memory.requests.has(id)) endOperations(world, id);
  if (plan?.ranking && plan.increases.length > 0) recordScaleUp(world, plan, plan.ranking);
  const { node, plan: replacement } = migration?.scaleUp ?? {};
  if (replacement?.ranking) recordScaleUp(world, replacement, replacement.ranking, node?.name);
  if (migration?.deletions.length) recordDeletionsStarted(world, migration.deletions);
  if (raisedToMinimum.length > 0) recordRaisedToMinimum(world, raisedToMinimum);
  if (survey && world.ca.memory.unneeded.size > 0) recordNewlyUnneeded(world);
  if (deletionsStarted.length > 0) recordDeletionsStarted(world, deletionsStarted);
}

function removeEmptyPools(world: World): void {
  for (const { drains } of world.ca.memory.deletions.values()) if (drains) return;
  const deleted = deleteEmptyPools(world);
  if (deleted.length > 0) recordPoolsDeleted(world, deleted);
}

function review(world: World): void {
  const { ca } = world;
  if (ca.survey && !ca.report?.unhealthy) recordStays(world);
  ca.reviewAt = Math.min(nextMultiple(world.time, REVIEW_SECONDS), pruneTopics(world), ca.status?.dueAt ?? Infinity);
  for (const pool of ca.lastScaleUps.keys()) if (!world.pools.has(pool)) ca.lastScaleUps.delete(pool);
}

function scan(world: World, host: GkeHost): void {
  const { ca } = world;
  const awaited = ca.memory.requests.size > 0 ? [...ca.memory.requests.keys()] : [];
  updatePlaceholders(world);
  const report = runScan(host, ca.memory);
  const isNew = report !== ca.report;
  const isReviewDue = world.time >= ca.reviewAt;
  if (isNew) {
    keepEvidence(world, report);
    recordActions(world, report, awaited);
  }
  if (report.survey) removeEmptyPools(world);
  if (!isNew && !isReviewDue) return;
  recordRefusals(world, report);
  recordStandstill(world, report);
  if (world.pendingPods.size > 0) recordExpendable(world);
  logStatus(world);
  if (isReviewDue) review(world);
}

export function runClusterAutoscaler(world: World): void {
  const { ca, time } = world;
  const host = new GkeHost(world);
  for (const end of advanceDeletions(host, ca.memory)) recordDeletionEnded(world, end);
  if (time >= ca.scanAt) {
    ca.scanAt = nextMultiple(time, world.rules.caScanSeconds);
    scan(world, host);
  }
  ca.dueAt = Math.min(ca.scanAt, nextDeletionWorkAt(ca.memory));
}
