import type { World } from '../engine/cluster/world';
import { startRun } from '../engine/simulation';
import type { Amounts } from '../engine/views/views';
import { MI } from '../kube/quantity';
import type { Scenario } from '../scenario/scenario';
import { trackApps, type AppRecord } from './app-records';
import { SHORT_HISTORY, trackFigures, type Figures } from './figures';
import { trackLostRequests, type LostRequests } from './lost-requests';
import { trackPinnedNodes, type PinnedNodes } from './pinned-nodes';
import { runWatched, watchProgress, type OnProgress, type Watcher } from './watch';

type TallyKind = 'failedJobs' | 'oomKills' | 'evictions' | 'pendingPodSeconds';

/** Each finding has the `time` at which it is most visible. */
export type ReportFinding =
  | LostRequests
  | PinnedNodes
  | { kind: TallyKind; app: string; amount: number; time: number }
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
        ...tallies(records, 'failedJobs'),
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
