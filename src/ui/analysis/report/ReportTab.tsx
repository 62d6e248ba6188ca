import { clsx } from 'clsx';
import { useCallback, type ReactNode } from 'react';
import type { AppFigures } from '../../../analysis/app-figures';
import type { Figures } from '../../../analysis/figures';
import { worstApp, type GoalPart } from '../../../analysis/goal';
import type { Report } from '../../../analysis/report';
import { MONTH_SECONDS } from '../../../analysis/run-length';
import { formatShown, servesSeveral } from '../../../text/explain/analysis';
import { formatDollars, formatLatency } from '../../../text/format';
import { usePlayground } from '../../state/store';
import { AssumedUsageNote } from '../AssumedUsageNote';
import { BillNote } from '../BillNote';
import { JobStatus } from '../JobStatus';
import { RunSettings } from '../RunSettings';
import { useAnalysis, useRunSeconds } from '../analysis-store';
import { CARD, PAGE } from '../parts';
import { useAnalysisText } from '../text';
import { useJob, type Call } from '../use-job';
import { Findings } from './Findings';
import { UsageBars } from './UsageBars';

/** As Google Cloud bills. */

const TILES = [
  'cost',
  'servedPercent',
  'secondsOverLatencyGoal',
  'pendingPodSeconds',
  'evictions',
  'oomKills',
] as const;

function Tiles({ figures, seconds }: { figures: Figures; seconds: number }): ReactNode {
  const t = useAnalysisText();
  const { notes } = t.analysis.report;
  const isSeveral = servesSeveral(figures);
  const ofWorstApp = (part: GoalPart, noteOn: (own: AppFigures | Figures) => string): string => {
    if (figures.servedPercent === null) return '';
    const app = isSeveral ? worstApp(figures, part) : null;
    const own = app === null ? undefined : figures.apps[app];
    // If no app lost requests, there is no worst app.
    if (app === null || !own || (part === 'servedPercent' && figures.requestsFailed === 0)) return noteOn(figures);
    return notes.ofApp(app, noteOn(own));
  };
  const noteOf = {
    ...notes,
    cost: notes.cost(formatDollars((figures.cost * MONTH_SECONDS) / seconds)),
    servedPercent: ofWorstApp('servedPercent', (own) => notes.servedPercent(own.requestsFailed, own.requestsOffered)),
    secondsOverLatencyGoal: ofWorstApp('latencyP95Ms', (own) =>
      notes.secondsOverLatencyGoal(formatLatency(own.latencyP95Ms)),
    ),
  };
  const isBad = (name: (typeof TILES)[number]): boolean =>
    name === 'servedPercent'
      ? figures.requestsFailed > 0
      : (name === 'oomKills' || name === 'secondsOverLatencyGoal') && figures[name] > 0;
  return (
    <dl className="grid grid-cols-2 gap-3 sm:grid-cols-3 lg:grid-cols-6">
      {TILES.map((name) => (
        <div key={name} data-figure={name} className={CARD}>
          <dt className="text-xs text-muted">{t.analysis.figures[name]}</dt>
          <dd className={clsx('text-xl font-bold tabular-nums', isBad(name) && 'text-warning-ink')}>
            {formatShown(figures, name, t)}
          </dd>
          <dd className="text-xs wrap-anywhere text-muted">{noteOf[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ReportTab(): ReactNode {
  const scenario = usePlayground((state) => state.scenario);
  const seconds = useRunSeconds(scenario);
  const latencyGoalMs = useAnalysis(({ goal }) => goal.latencyP95Ms);
  const job = useJob(
    useCallback<Call<Report>>(
      (worker, onProgress) => worker.reportRun({ ...scenario, duration: seconds }, latencyGoalMs, onProgress),
      [scenario, seconds, latencyGoalMs],
    ),
  );
  return (
    <div className={PAGE}>
      <RunSettings seconds={seconds} />
      <JobStatus job={job} />
      {job.result && (
        <div className={clsx('flex flex-col gap-3', job.state.status === 'running' && 'opacity-50')}>
          <AssumedUsageNote runs={[job.result.figures]} />
          <Tiles figures={job.result.figures} seconds={job.result.seconds} />
          <BillNote runs={[job.result.figures]} />
          <div className="grid items-start gap-3 lg:grid-cols-3">
            <Findings findings={job.result.findings} figures={job.result.figures} />
            <UsageBars figures={job.result.figures} />
          </div>
        </div>
      )}
    </div>
  );
}
