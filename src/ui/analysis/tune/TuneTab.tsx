import { clsx } from 'clsx';
import { ChartScatter } from 'lucide-react';
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import type { Survey } from '../../../analysis/tune/trials';
import { usePlayground } from '../../state/store';
import { JobStatus, Progress } from '../JobStatus';
import { useRunSeconds } from '../analysis-store';
import { CARD } from '../parts';
import { useAnalysisText } from '../text';
import { useJob, type Call } from '../use-job';
import { Results } from './Results';
import { TuneForm } from './TuneForm';
import { cancelTuning, useTune } from './tune-store';

function Intro(): ReactNode {
  const { intro } = useAnalysisText().analysis.tune;
  return (
    <div className="m-auto flex max-w-md flex-col gap-2 p-5 max-lg:hidden">
      <ChartScatter aria-hidden className="size-10 rounded-xl bg-accent-soft p-2 text-accent-ink" />
      <h3 className="text-lg font-semibold">{intro.title}</h3>
      <p className="text-base text-muted">{intro.body}</p>
    </div>
  );
}

function SearchStatus(): ReactNode {
  const { analysis } = useAnalysisText();
  const progress = useTune((state) => state.progress);
  const failure = useTune((state) => state.failure);
  if (progress) {
    const label = progress.total > 0 ? analysis.tune.progress(progress) : analysis.running;
    return <Progress label={label} share={progress.done / Math.max(1, progress.total)} onCancel={cancelTuning} />;
  }
  return failure === null ? null : (
    <p role="alert" className={clsx(CARD, 'text-danger-ink')}>
      {analysis.failed(failure)}
    </p>
  );
}

export function TuneTab(): ReactNode {
  const { tune } = useAnalysisText().analysis;
  const scenario = usePlayground((state) => state.scenario);
  const seconds = useRunSeconds(scenario);
  const survey = useJob(
    useCallback<Call<Survey>>(
      (worker, onProgress) => worker.surveyScenario({ ...scenario, duration: seconds }, onProgress),
      [scenario, seconds],
    ),
  );
  const result = useTune((state) => state.result);
  const isSearching = useTune(({ progress }) => progress !== null);
  const output = useRef<HTMLDivElement>(null);
  // On a narrow screen the answer is below the form.
  useEffect(() => {
    if (isSearching || result) output.current?.scrollIntoView({ block: 'start' });
  }, [isSearching, result]);

  if (survey.result?.apps.length === 0) return <p className="p-5 text-base text-muted">{tune.nothingToTune}</p>;
  return (
    <div className="grid lg:h-full lg:grid-cols-[19.5rem_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)]">
      <TuneForm survey={survey.result} seconds={seconds} isReady={survey.state.status === 'done'} />
      <div ref={output} className="relative flex min-w-0 flex-col gap-3 p-3 sm:p-4 lg:overflow-y-auto">
        <JobStatus job={survey} />
        <SearchStatus />
        {result && !isSearching ? <Results result={result} /> : <Intro />}
      </div>
    </div>
  );
}
