import { caching } from '../base/caching';
import type { PlaceablePod } from '../cluster/placement';
import type { Increase } from './balance';
import { viewCluster } from './cluster-view';
import { cooldownAfter, type Cooldown } from './cooldown';
import type { Deletion } from './deletion';
import type { CaHost, CaNode } from './host';
import type { CaMemory } from './memory';
import { migrate, type MigrationReport } from './migration';
import { classify, findUnschedulable, gatheringEndsAt, isOldEnough } from './pending';
import {
  deleteFailedInstances,
  deleteLongUnregistered,
  noteUnregistered,
  reviewRequests,
  type FailedScaleUp,
} from './provisioning';
import { checkClusterHealth } from './readiness';
import { startDeletions, updateSoftTaints } from './scale-down';
import { applyIncreases, nodeRoomOf, planMinimumSizes, planScaleUp, type ScaleUpPlan } from './scale-up';
import { beginScan, type Scan } from './scan';
import type { Survey } from './survey';
import { forgetLostGroups, rememberTemplates } from './templates';
import { findUnneeded } from './unneeded';

/** What one scan saw and did. The results are named as upstream names them. */
export interface ScanReport {
  scaleUp: 'NotTried' | 'NotNeeded' | 'InCooldown' | 'NoOptionsAvailable' | 'Successful';
  scaleDown: 'NotTried' | 'InCooldown' | 'NoNodeDeleted' | 'NodeDeleteStarted';
  failures: FailedScaleUp[];
  unhealthy: { unready: number; total: number } | null;
  /** The upcoming instances, by their names in `pendingHints`. */
  upcoming: ReadonlyMap<string, CaNode>;
  /** The pods that fit no current or upcoming node, regardless of age. */
  unschedulable: PlaceablePod[];
  /** Set while it waits for more pods to appear. */
  gatheringUntil: number | null;
  plan: ScaleUpPlan | null;
  migration: MigrationReport | null;
  /** Null if the scan ended before scale-down. */
  survey: Survey | null;
  cooldown: Cooldown | null;
  deletionsStarted: Deletion[];
  raisedToMinimum: Increase[];
}

function scaleUp(scan: Scan, report: ScanReport): ScanReport['scaleUp'] {
  report.unschedulable = findUnschedulable(scan);
  const pods = report.unschedulable.filter((pod) => isOldEnough(scan, pod));
  if (pods.length === 0) return 'NotNeeded';
  if (nodeRoomOf(scan, 0) <= 0) return 'NoOptionsAvailable';
  const gatheringUntil = gatheringEndsAt(pods);
  if (!scan.clock.reached(gatheringUntil)) {
    report.gatheringUntil = gatheringUntil;
    return 'InCooldown';
  }
  report.plan = planScaleUp(scan, classify(pods), report.upcoming.size);
  applyIncreases(scan, report.plan.increases);
  return report.plan.increases.length > 0 ? 'Successful' : 'NoOptionsAvailable';
}

function scaleDown(scan: Scan, report: ScanReport): ScanReport['scaleDown'] {
  report.survey = findUnneeded(scan);
  report.cooldown = scan.options.caDelayPerGroup ? null : cooldownAfter(scan, scan.memory.activity);
  const holding = report.cooldown !== null || report.scaleUp === 'InCooldown';
  if (!holding) report.deletionsStarted = startDeletions(scan, report.survey);
  updateSoftTaints(scan);
  if (holding) return 'InCooldown';
  return report.deletionsStarted.length > 0 ? 'NodeDeleteStarted' : 'NoNodeDeleted';
}

function runSteps(scan: Scan, report: ScanReport): void {
  forgetLostGroups(scan);
  rememberTemplates(scan);
  noteUnregistered(scan);
  report.failures = reviewRequests(scan);
  deleteLongUnregistered(scan);
  report.unhealthy = checkClusterHealth(scan);
  if (report.unhealthy) {
    scan.memory.unneeded = new Map();
    return;
  }
  if (deleteFailedInstances(scan)) return;
  report.upcoming = viewCluster(scan);
  report.scaleUp = scaleUp(scan, report);
  if (report.scaleUp === 'NotNeeded' || report.scaleUp === 'NoOptionsAvailable') {
    report.migration = migrate(scan, report.upcoming.size);
    if (report.migration?.scaleUp) report.scaleUp = 'Successful';
  }
  if (report.scaleUp === 'Successful') {
    report.scaleDown = 'InCooldown';
    return;
  }
  report.scaleDown = scaleDown(scan, report);
  if (!scan.options.caEnforceMinSize) return;
  report.raisedToMinimum = planMinimumSizes(scan, report.upcoming.size);
  applyIncreases(scan, report.raisedToMinimum);
  if (report.raisedToMinimum.length > 0) report.scaleUp = 'Successful';
}

/** One pass of the main loop. If nothing that it depends on has changed, it returns the last report itself. */
export function runScan(host: CaHost, memory: CaMemory): ScanReport {
  const revision = host.revision();
  const { settled } = memory;
  if (caching.enabled && settled?.revision === revision && host.time < settled.until) return settled.report;
  const scan = beginScan(host, memory);
  const report: ScanReport = {
    scaleUp: 'NotTried',
    scaleDown: 'NotTried',
    failures: [],
    unhealthy: null,
    upcoming: new Map(),
    unschedulable: [],
    gatheringUntil: null,
    plan: null,
    migration: null,
    survey: null,
    cooldown: null,
    deletionsStarted: [],
    raisedToMinimum: [],
  };
  runSteps(scan, report);
  memory.settled = scan.changed ? null : { revision, until: scan.clock.next, report };
  return report;
}
