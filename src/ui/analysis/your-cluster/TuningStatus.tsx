import { useMemo, type ReactNode } from 'react';
import type { Scenario } from '../../../scenario/scenario';
import { Progress } from '../JobStatus';
import { CARD } from '../parts';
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

/** Warnings about the last result, while the flow is on `scenario`. */
export function useResultNotes(scenario: Scenario): string[] {
  const { page: t } = useTuneAllText();
  const { skipped, result, isSaved } = useClusterTuning();
  const question = useMemo(() => questionOf(scenario, skipped), [scenario, skipped]);
  return [...(result?.question === question ? [] : [t.stale]), ...(isSaved ? [] : [t.notSaved])];
}
