import type { World } from '../engine/cluster/world';
import { startRun } from '../engine/simulation';
import { projectQueue } from '../engine/traffic/serving';
import type { Amounts } from '../engine/views/views';
import { MINUTE } from '../kube/duration';
import { MI } from '../kube/quantity';
import type { Scenario } from '../scenario/scenario';
import { trackApps, type AppRecord } from './app-records';
import { SHORT_HISTORY, trackFigures, type Figures } from './figures';
import { trackLostRequests, type LostRequests } from './lost-requests';
import { trackPinnedNodes, type PinnedNodes } from './pinned-nodes';
import { runWatched, watchProgress, type OnProgress, type Watcher } from './watch';

type TallyKind = 'failedJobs' | 'probeKills' | 'overloadKills' | 'oomKills' | 'evictions' | 'pendingPodSeconds';

/** Each finding has the `time` at which it is most visible. */
export type ReportFinding =
  | LostRequests
  | PinnedNodes
  | { kind: TallyKind | 'backlog'; app: string; amount: number; time: number }
  | { kind: 'overRequested'; app: string; resource: keyof Amounts; requested: number; used: number; time: number };

export interface Report {
  seconds: number;
  figures: Figures;
  /** Harm to users first, then waste. */
  findings: ReportFinding[];
}

/** A request is far above usage if the peak is under half of it and the difference is large enough to matter. */
const FAR_BELOW = 0.5;
const WORTH_SAVING: Amounts = { cpuMilli: 200, memoryBytes: 256 * MI };

function overRequests({ app, peaks }: AppRecord): ReportFinding[] {
  return (['cpuMilli', 'memoryBytes'] as const).flatMap((resource): ReportFinding[] => {
    const { unaccounted, ...peak } = peaks[resource];
    const [used, requested] = [peak.used + unaccounted, peak.requested];
    const isFarAbove = used < FAR_BELOW * requested && requested - used >= WORTH_SAVING[resource];
    return isFarAbove && requested < Infinity ? [{ kind: 'overRequested', app, resource, ...peak }] : [];
  });
}

function tallies(apps: AppRecord[], kind: TallyKind): ReportFinding[] {
  return apps
    .map((record) => ({ kind, app: record.app, ...record[kind] }))
    .filter(({ amount }) => amount > 0)
    .toSorted((first, second) => second.amount - first.amount);
}

/** A message that waits has not failed, so the share served does not show a worker that is over a minute behind. */
function backlogs(world: World): ReportFinding[] {
  return [...world.workloads.values()].flatMap(({ app, traffic }): ReportFinding[] => {
    const amount = traffic.behavior.queue ? Math.round(projectQueue(world, traffic).queued) : 0;
    const isBehind = amount > MINUTE * traffic.offered;
    return isBehind ? [{ kind: 'backlog', app, amount, time: world.time }] : [];
  });
}

export function trackFindings(world: World): Watcher<ReportFinding[]> {
  const [losses, pins, apps] = [trackLostRequests(world), trackPinnedNodes(world), trackApps(world)];
  return {
    observe() {
      losses.observe();
      pins.observe();
      apps.observe();
    },
    read() {
      const records = apps.read();
      return [
        ...losses.read(),
        ...backlogs(world),
        ...tallies(records, 'failedJobs'),
        ...tallies(records, 'probeKills'),
        ...tallies(records, 'overloadKills'),
        ...tallies(records, 'oomKills'),
        ...tallies(records, 'pendingPodSeconds'),
        ...pins.read(),
        ...records.flatMap(overRequests),
        ...tallies(records, 'evictions'),
      ];
    },
  };
}

export function reportRun(scenario: Scenario, latencyGoalMs: number, onProgress?: OnProgress): Report {
  const world = startRun(scenario, SHORT_HISTORY);
  const [figures, findings] = [trackFigures(world, latencyGoalMs), trackFindings(world)];
  runWatched(world, scenario, [figures, findings, watchProgress(world, scenario, onProgress)]);
  return { seconds: world.time, figures: figures.read(), findings: findings.read() };
}
