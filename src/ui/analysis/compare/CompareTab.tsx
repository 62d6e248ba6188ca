import { clsx } from 'clsx';
import { Link, Pin } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { Comparison } from '../../../analysis/compare';
import { areRelated } from '../../../kubectl/export-origin';
import { encodeLink } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { titleOf } from '../../files/session/title';
import { Button } from '../../kit/Button';
import { copyText } from '../../kit/clipboard';
import { Checkbox, CopyField, Select } from '../../kit/inputs';
import { showToast } from '../../kit/overlays/toasts';
import { addressOf } from '../../state/modes';
import { usePlayground } from '../../state/store';
import { AssumedUsageNote } from '../AssumedUsageNote';
import { BillNote } from '../BillNote';
import { JobStatus } from '../JobStatus';
import { RunSettings } from '../RunSettings';
import { closeAnalysis, pinBaseline, pinnedComparisonOf, useAnalysis, useRunSeconds } from '../analysis-store';
import { PAGE } from '../parts';
import { currentAnalysisText, useAnalysisText } from '../text';
import { useJob, type Call } from '../use-job';
import { Differences } from './Differences';
import { OtherModeButton } from './OtherModeButton';
import { OutcomeTable } from './OutcomeTable';
import { OverlaidCharts } from './OverlaidCharts';
import { DivergenceCard } from './DivergenceCard';
import { encodeComparison } from './comparison-link';
import { displaceBaseline } from './displace-baseline';

function pinAndLeave(): void {
  const { compare } = currentAnalysisText().analysis;
  const { scenario, origin } = usePlayground.getState();
  pinBaseline(scenario, origin ?? undefined);
  closeAnalysis();
  const { isStored } = useAnalysis.getState();
  showToast({ message: isStored ? compare.pinned : compare.notKept, lasting: !isStored });
}

function Invitation(): ReactNode {
  const { start, pin } = useAnalysisText().analysis.compare;
  return (
    <div className="mx-auto flex min-h-full max-w-md flex-col items-start justify-center gap-4 p-5 pb-20">
      <h3 className="text-lg font-semibold">{start.title}</h3>
      <ol className="flex flex-col gap-2.5 text-base">
        {start.steps.map((step, index) => (
          <li key={step} className="flex items-center gap-3">
            <span
              aria-hidden
              className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent-ink"
            >
              {index + 1}
            </span>
            {step}
          </li>
        ))}
      </ol>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" icon={Pin} onClick={pinAndLeave}>
          {pin}
        </Button>
        <OtherModeButton />
      </div>
    </div>
  );
}

const TRAFFIC_CHOICES = ['baseline', 'current', 'own'] as const;

/** Each option is shown only if it would change the comparison. */
function Fairness({ comparison }: { comparison: Comparison }): ReactNode {
  const { compare } = useAnalysisText().analysis;
  const { fromStart, traffic } = useAnalysis();
  return (
    <>
      {comparison.traffic && (
        <Select
          text={compare.traffic}
          options={TRAFFIC_CHOICES.map((value) => ({ value, label: compare.trafficChoices[value] }))}
          value={traffic === 'auto' ? comparison.traffic : traffic}
          onChange={(chosen) =>
            useAnalysis.setState({ traffic: TRAFFIC_CHOICES.find((each) => each === chosen) ?? 'auto' })
          }
        />
      )}
      {comparison.hasLateSettings && (
        <div className="self-end">
          <Checkbox
            text={compare.fromStart}
            checked={fromStart}
            onChange={(checked) => useAnalysis.setState({ fromStart: checked })}
          />
        </div>
      )}
    </>
  );
}

function comparisonUrl(): string {
  const pinned = pinnedComparisonOf(useAnalysis.getState());
  const { scenario, time, origin } = usePlayground.getState();
  return addressOf(pinned ? encodeComparison(pinned, encodeLink({ scenario, time, origin })) : '');
}

function SharedLink({ url, copied }: { url: string; copied: boolean }): ReactNode {
  const { analysis, shell } = useAnalysisText();
  const text = { ...analysis.compare.link, unit: copied ? shell.share.copied : shell.share.notCopied };
  return <CopyField text={text} autoFocus value={url} />;
}

function Unrelated({ baseline, onCompare }: { baseline: Scenario; onCompare: () => void }): ReactNode {
  const t = useAnalysisText();
  const { compare } = t.analysis;
  return (
    <div className="mx-auto flex min-h-full max-w-md flex-col items-start justify-center gap-4 p-5 pb-20">
      <h3 className="text-lg font-semibold wrap-anywhere">{compare.unrelated.title(titleOf(baseline, t))}</h3>
      <p className="text-base">{compare.unrelated.help}</p>
      <div className="flex flex-wrap gap-2">
        <Button
          variant="primary"
          icon={Pin}
          onClick={() => displaceBaseline(usePlayground.getState().scenario, pinAndLeave)}
        >
          {compare.repin}
        </Button>
        <Button onClick={onCompare}>{compare.unrelated.anyway}</Button>
      </div>
    </div>
  );
}

const modeOf = ({ cluster }: Scenario): string => (cluster.mode === 'autopilot' ? 'Autopilot' : 'Standard');

function Compared({ baseline }: { baseline: Scenario }): ReactNode {
  const t = useAnalysisText();
  const { compare } = t.analysis;
  const current = usePlayground((state) => state.scenario);
  const seconds = useRunSeconds(baseline, current);
  const { traffic, fromStart, goal, displacedName } = useAnalysis();
  const latencyGoalMs = goal.latencyP95Ms;
  const call = useCallback<Call<Comparison>>(
    (worker, onProgress) =>
      worker.compareRuns({ baseline, current }, { seconds, latencyGoalMs, traffic, fromStart }, onProgress),
    [baseline, current, seconds, latencyGoalMs, traffic, fromStart],
  );
  const job = useJob(call);
  const [baselineMode, currentMode] = [modeOf(baseline), modeOf(current)];
  const comparesModes = baselineMode !== currentMode;
  const [link, setLink] = useState<{ call: unknown; url: string; copied: boolean } | null>(null);
  const copyLink = (): void => {
    const url = comparisonUrl();
    void copyText(url).then((copied) => setLink({ call, url, copied }));
  };
  return (
    <div className={PAGE}>
      <div className="flex flex-wrap items-start gap-x-5 gap-y-3">
        <RunSettings seconds={seconds} />
        {job.result && <Fairness comparison={job.result} />}
        <div className="flex flex-wrap gap-2 self-end sm:ml-auto">
          <Button variant="ghost" onClick={() => pinBaseline(null)}>
            {compare.unpin}
          </Button>
          <Button icon={Pin} onClick={pinAndLeave}>
            {compare.repin}
          </Button>
          {!comparesModes && <OtherModeButton />}
          <Button icon={Link} onClick={copyLink}>
            {compare.copyLink}
          </Button>
        </div>
      </div>
      {baseline.name !== current.name && (
        <p className="wrap-anywhere text-muted">{compare.names(titleOf(baseline, t), titleOf(current, t))}</p>
      )}
      {comparesModes && <p className="text-base font-medium">{compare.modes(baselineMode, currentMode)}</p>}
      {displacedName !== null && (
        <p className="rounded-lg bg-accent-soft px-3 py-2 wrap-anywhere text-accent-ink">
          {compare.displaced.saved(displacedName)}
        </p>
      )}
      {link?.call === call && <SharedLink {...link} />}
      <JobStatus job={job} />
      {job.result && (
        <div className={clsx('grid gap-3 lg:grid-cols-2', job.state.status === 'running' && 'opacity-50')}>
          <AssumedUsageNote runs={[job.result.baseline.figures, job.result.current.figures]} />
          <OutcomeTable comparison={job.result} />
          <div className="flex min-w-0 flex-col gap-3 *:last:grow">
            <Differences comparison={job.result} />
            <DivergenceCard comparison={job.result} />
          </div>
          <OverlaidCharts comparison={job.result} />
          <BillNote runs={[job.result.baseline.figures, job.result.current.figures]} />
        </div>
      )}
    </div>
  );
}

export function CompareTab(): ReactNode {
  const baseline = useAnalysis((state) => state.baseline);
  const current = usePlayground((state) => state.scenario);
  const [accepted, accept] = useState<Scenario | null>(null);
  if (!baseline) return <Invitation />;
  if (accepted === baseline || areRelated(baseline, current)) return <Compared baseline={baseline} />;
  return <Unrelated baseline={baseline} onCompare={() => accept(baseline)} />;
}
