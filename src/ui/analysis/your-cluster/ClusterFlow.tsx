import { clsx } from 'clsx';
import { useCallback, useEffect, type ReactNode } from 'react';
import type { FitOutcome } from '../../../analysis/fit/fit-files';
import type { Scenario } from '../../../scenario/scenario';
import { openAsWork } from '../../files/session/open';
import { Button } from '../../kit/Button';
import { Dialog, DialogFooter } from '../../kit/Dialog';
import { Tabs } from '../../kit/Tabs';
import { FLOW_STEP_KEY, showClusterFlow } from '../../state/cluster-flow';
import { pause, select } from '../../state/commands';
import { TAB_AREA, writeText } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { JobStatus } from '../JobStatus';
import { CARD, PAGE } from '../parts';
import { useJob, type Call } from '../use-job';
import { goToStep, useFlow } from './flow-store';
import { STEPS } from './steps';
import { useFitText } from './text';
import { useClusterTuning } from './tuning-store';

function openReplay(scenario: Scenario, app: string | undefined): void {
  showClusterFlow(false);
  openAsWork(scenario, () => app !== undefined && select({ kind: 'workload', name: app }));
}

export function ClusterFlow(): ReactNode {
  const t = useFitText();
  const { step, files, sample, awaitsSample } = useFlow();
  const open = usePlayground((state) => state.scenario);
  const base = sample?.scenario ?? open;
  // This leaves the CPU to the workers.
  const playing = usePlayground((state) => state.playing);
  useEffect(() => {
    if (playing) pause();
  }, [playing]);
  const holdsWork = useClusterTuning(({ result }) => result !== null) || files.length > 0 || awaitsSample;
  useEffect(() => {
    if (holdsWork) writeText(TAB_AREA, FLOW_STEP_KEY, step);
    return () => void writeText(TAB_AREA, FLOW_STEP_KEY, null);
  }, [holdsWork, step]);
  const job = useJob(
    useCallback<Call<FitOutcome>>((worker, onProgress) => worker.fitFiles(base, files, onProgress), [base, files]),
  );
  const outcome = job.state.status === 'done' ? job.result : null;
  const fit = outcome?.fit;
  const index = STEPS.findIndex(({ id }) => id === step);
  const [current, next] = [STEPS[index], STEPS[index + 1]];
  return (
    <Dialog full holdsInput title={t.title} description={t.help} onClose={() => showClusterFlow(false)}>
      <Tabs
        label={t.title}
        tabs={STEPS.map(({ id }, place) => ({ id, label: `${place + 1}. ${t.steps[id]}` }))}
        value={step}
        onChange={goToStep}
        className="flex-1"
        barClassName="border-b px-5"
        panelClassName={clsx('relative overflow-y-auto bg-canvas', !fit && !next && 'rounded-b-2xl')}
      >
        <div key={step} className={PAGE}>
          {current && (fit || !current.needsFit) ? (
            <current.Step scenario={fit?.scenario ?? base} outcome={outcome} />
          ) : (
            !awaitsSample && (outcome || files.length === 0) && <p className={CARD}>{t.needsFiles}</p>
          )}
          {files.length > 0 && <JobStatus job={job} />}
        </div>
      </Tabs>
      {(fit || next) && (
        <DialogFooter>
          {fit && <Button onClick={() => openReplay(fit.scenario, fit.apps[0]?.app)}>{t.backtest.open}</Button>}
          {next && (
            <Button variant="primary" disabled={next.needsFit && files.length === 0} onClick={() => goToStep(next.id)}>
              {t.next(t.steps[next.id])}
            </Button>
          )}
        </DialogFooter>
      )}
    </Dialog>
  );
}
