import { useMemo, type ReactNode } from 'react';
import { Progress } from '../JobStatus';
import { CARD } from '../parts';
import { useFlow } from './flow-store';
import type { StepProps } from './step-props';
import { useTuneAllText } from './text';
import { questionOf, stopTuning, useClusterTuning } from './tuning-store';

export function TuningStatus(): ReactNode {
  const { page: t } = useTuneAllText();
  const { share, error } = useClusterTuning();
  return (
    <>
      {share !== null && <Progress label={t.running} share={share} onCancel={stopTuning} />}
      {error !== null && (
        <p role="alert" className={CARD}>
          {t.failed(error)}
        </p>
      )}
    </>
  );
}

/** Until the files are fitted, the flow's scenario is not the one to tune. */
export const useAwaitsFit = ({ outcome }: StepProps): boolean =>
  useFlow(({ files, awaitsSample }) => awaitsSample || (files.length > 0 && !outcome));

/** Warnings about the last result. */
export function useResultNotes(props: StepProps): string[] {
  const { page: t } = useTuneAllText();
  const { skipped, result, isSaved } = useClusterTuning();
  const [{ scenario }, awaitsFit] = [props, useAwaitsFit(props)];
  const question = useMemo(() => questionOf(scenario, skipped), [scenario, skipped]);
  return [...(awaitsFit || result?.question === question ? [] : [t.stale]), ...(isSaved ? [] : [t.notSaved])];
}
