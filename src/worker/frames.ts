import type { World } from '../engine/cluster/world';
import type { Decision, Subject } from '../engine/history/decision';
import { pickPoints } from '../engine/history/extremes';
import type { SeriesTable } from '../engine/history/series';
import { createSeriesLog, toSeriesTable } from '../engine/history/series-log';
import { viewCluster, viewConfig } from '../engine/views/cluster-view';
import { inspect, type Inspection } from '../engine/views/inspect';
import { sampleWorld } from '../engine/views/sample';
import { applyDecisionDelta, diffDecisions, nextDecisions } from './decision-delta';
import { delaysOf } from './delays';
import { packDelta, packSeries } from './packing';
import type { Ahead, Frame } from './protocol';
import type { RewindableRun } from './rewindable-run';
import { frameScope, type Watch } from './scopes';
import { surveyNodes } from './survey';

const MAX_CHART_POINTS = 480;
// While playing, large parts are sent less often, to limit the cost in both the worker and the page.
const SEARCHED_DECISIONS_PER_MS = 7;
const SURVEYED_PODS_PER_MS = 250;
/** The page unpacks about two hundred decisions in a millisecond. */
const DECISIONS_AHEAD = { least: 20, most: 500 };
/** Up to this many apps all have their series sent while paused, so that the charts switch between them at once. */
const FEW_APPS = 4;

/** Every nth point in the range and one beyond each end, with the extremes between. Stable as the run grows. */
export function thinSeries(table: SeriesTable, range: readonly [number, number] | null): SeriesTable {
  const { time } = table;
  const first = range
    ? Math.max(
        0,
        time.findLastIndex((at) => at <= range[0]),
      )
    : 0;
  const beyond = range ? time.findIndex((at) => at >= range[1]) : -1;
  const last = beyond < 0 ? time.length - 1 : beyond;
  let stride = 1;
  while ((last - first) / stride > MAX_CHART_POINTS) stride *= 2;
  const kept = [...time.keys()].filter(
    (index) => index === first || index === last || (index > first && index < last && index % stride === 0),
  );
  const columns = Object.entries(table).map(([name, column]) => [name, pickPoints(column, kept)]);
  return Object.fromEntries(columns) as SeriesTable;
}

const appsIfFew = ({ workloads }: World): string[] => {
  const apps = [...workloads].flatMap(([app, { system }]) => (system ? [] : app));
  return apps.length <= FEW_APPS ? apps : [];
};

/** The series of the cluster, its pools and `owners`: what `log` holds, and the present. */
function chartedSeries(world: World, owners: string[], log = world.history.series): SeriesTable {
  const isCharted = (owner: string): boolean =>
    owners.includes(owner) || world.pools.has(owner) || owner === '' || log.columns.get(owner)?.has('nodes') === true;
  const columns = new Map([...log.columns].filter(([owner]) => isCharted(owner)));
  return toSeriesTable({ ...log, columns }, world.time, (write) =>
    sampleWorld(world, (owner, row) => (isCharted(owner) ? write(owner, row) : undefined)),
  );
}

/** Decides when a part of the frame must be sent again. */
class Resending {
  /** The world is held weakly, so that one that a rewind has left can be freed before the next is restored. */
  private sent: { world: WeakRef<World>; moment: string; request: string; nextAtMs: number } | null = null;

  /** `request` is what the page has asked to see. Passing time alone makes a part due only from `nextAtMs`. */
  isDue(world: World, request: string, nowMs: number): boolean {
    const { sent } = this;
    if (sent?.world.deref() !== world || sent.request !== request) return true;
    return sent.moment !== momentOf(world) && nowMs >= sent.nextAtMs;
  }

  note(world: World, request: string, nextAtMs: number): void {
    this.sent = { world: new WeakRef(world), moment: momentOf(world), request, nextAtMs };
  }
}

const momentOf = ({ time, nextAction }: World): string => `${time}/${nextAction}`;

function amongShown(inspection: Inspection, { nodes }: Frame['view']): Inspection {
  const shown = new Set(nodes.map(({ name }) => name));
  return { ...inspection, allowedNodes: inspection.allowedNodes?.filter((name) => shown.has(name)) ?? null };
}

/** Builds frames, omitting what the page already has or does not show. */
export class FrameBuilder {
  subject: Subject | null = null;
  range: readonly [number, number] | null = null;
  charted: string[] = [];
  readonly visible = new Map<string, Watch>();
  private decisions: Decision[] = [];
  private config: { world: WeakRef<World>; revision: number } | null = null;
  private readonly series = new Resending();
  private readonly delays = new Resending();
  private readonly columns = new Resending();

  /** A part of what the next frame would bring, so that the page does not unpack it all at once. */
  buildAhead({ world, furthest }: RewindableRun): Ahead['ahead'] | null {
    const config = this.changedConfig(world);
    if (config) return { config };
    const decisionDelta = nextDecisions(this.decisions, furthest.history.decisions, DECISIONS_AHEAD);
    if (!decisionDelta) return null;
    this.decisions = applyDecisionDelta(this.decisions, decisionDelta);
    return { decisionDelta: packDelta(decisionDelta) };
  }

  private changedConfig(world: World): Frame['config'] {
    if (this.config?.world.deref() === world && this.config.revision === world.configRevision) return undefined;
    this.config = { world: new WeakRef(world), revision: world.configRevision };
    return viewConfig(world);
  }

  build(run: RewindableRun, state: Pick<Frame, 'playing' | 'seekingTo'>, nowMs: number): Frame {
    const { world, furthest } = run;
    const view = viewCluster(world, frameScope(world, this.visible.values(), this.subject));
    const inspection = this.subject && inspect(world, this.subject);
    const isRunning = state.playing || state.seekingTo !== null;
    const owners = isRunning ? this.charted : [...this.charted, ...appsIfFew(furthest)];
    const frame: Frame = {
      ...state,
      view,
      horizon: furthest.time,
      inspection: inspection && amongShown(inspection, view),
      present: world === furthest && !this.range ? null : chartedSeries(world, owners, createSeriesLog()),
    };
    const config = this.changedConfig(world);
    if (config) frame.config = config;
    // While paused, everything is sent, however recently it was last sent.
    const dueByMs = isRunning ? nowMs : Infinity;
    const charted = JSON.stringify([this.range, this.charted]);
    // The series never wait, so that the curves end at the moment shown.
    const sampled = JSON.stringify([this.range, owners]);
    if (this.series.isDue(furthest, sampled, nowMs)) {
      frame.series = packSeries(thinSeries(chartedSeries(furthest, owners), this.range));
      this.series.note(furthest, sampled, nowMs);
    }
    if (this.delays.isDue(furthest, charted, dueByMs)) {
      const { decisions } = furthest.history;
      frame.delays = delaysOf(
        { decisions, timeline: run.scenario.timeline, horizon: furthest.time },
        this.charted,
        this.range,
      );
      this.delays.note(furthest, charted, nowMs + decisions.length / SEARCHED_DECISIONS_PER_MS);
    }
    const selected = JSON.stringify(this.subject);
    if (this.columns.isDue(world, selected, dueByMs)) {
      frame.nodeColumns = surveyNodes(world, inspection);
      this.columns.note(world, selected, nowMs + world.pods.size / SURVEYED_PODS_PER_MS);
    }
    // A jump's new decisions wait for its end, by when many of them have been dropped again.
    const lastId = state.seekingTo === null ? Infinity : (this.decisions.at(-1)?.id ?? -1);
    const decisions = furthest.history.decisions.filter(({ id }) => id <= lastId);
    const delta = diffDecisions(this.decisions, decisions);
    if (delta) {
      frame.decisionDelta = packDelta(delta);
      this.decisions = decisions;
    }
    return frame;
  }
}
