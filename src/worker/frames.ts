import type { World } from '../engine/cluster/world';
import type { Decision, Subject } from '../engine/history/decision';
import { seriesOf } from '../engine/history/sample';
import type { SeriesTable } from '../engine/history/series';
import { viewCluster, viewConfig } from '../engine/views/cluster-view';
import { inspect } from '../engine/views/inspect';
import { diffDecisions } from './decision-delta';
import type { Frame } from './protocol';
import type { RewindableRun } from './rewindable-run';

const MAX_CHART_POINTS = 480;
// While playing, a large table is sent less often, so that receiving it stays a small part of the page's work.
const SERIES_VALUES_PER_MS = 1000;

/** Every nth point within the range and one beyond each end. The same points stay chosen as the run grows. */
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
  const isKept = (_: unknown, index: number): boolean =>
    index === first || index === last || (index > first && index < last && index % stride === 0);
  const columns = Object.entries(table).map(([name, column]) => [name, column.filter(isKept)]);
  return Object.fromEntries(columns) as SeriesTable;
}

const momentOf = ({ time, nextAction }: World): string => `${time}/${nextAction}`;

/** Builds frames, leaving out what the page already has. */
export class FrameBuilder {
  subject: Subject | null = null;
  range: readonly [number, number] | null = null;
  private decisions: Decision[] = [];
  private config: { world: World; revision: number } | null = null;
  private series: { world: World; key: string; nextAtMs: number } | null = null;

  build(run: RewindableRun, state: Pick<Frame, 'playing' | 'seekingTo'>, nowMs: number): Frame {
    const { world, furthest } = run;
    const frame: Frame = {
      ...state,
      view: viewCluster(world),
      horizon: furthest.time,
      inspection: this.subject && inspect(world, this.subject),
    };
    if (this.config?.world !== world || this.config.revision !== world.configRevision) {
      this.config = { world, revision: world.configRevision };
      frame.config = viewConfig(world);
    }
    const key = `${momentOf(furthest)}/${this.range?.join()}`;
    const changed = this.series?.world !== furthest || this.series.key !== key;
    if (changed && !(state.playing && nowMs < (this.series?.nextAtMs ?? 0))) {
      frame.series = thinSeries(seriesOf(furthest), this.range);
      const values = frame.series.time.length * Object.keys(frame.series).length;
      this.series = { world: furthest, key, nextAtMs: nowMs + values / SERIES_VALUES_PER_MS };
    }
    const delta = diffDecisions(this.decisions, furthest.history.decisions);
    if (delta) {
      frame.decisionDelta = delta;
      this.decisions = [...furthest.history.decisions];
    }
    return frame;
  }
}
