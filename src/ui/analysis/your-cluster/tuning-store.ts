import { proxy } from 'comlink';
import { isPlainObject, omit } from 'es-toolkit';
import { create } from 'zustand';
import { naturalLength } from '../../../analysis/run-length';
import { CHANGE_KINDS, type ChangeKind } from '../../../analysis/tune-all/edits';
import type { ClusterTuning } from '../../../analysis/tune-all/tune-all';
import { z } from '../../../kube/schema/zod';
import { canonicalJson } from '../../../scenario/canonical-json';
import type { Scenario } from '../../../scenario/scenario';
import { readRecord, TAB_AREA, writeRecord } from '../../state/storage';
import { createWorkerPool, messageOf, type WorkerPool } from '../worker-pool';

const KEY = 'scalescope.cluster-tuning';

const savedSchema = z.object({
  /** What was asked, as `questionOf` gives it. */
  question: z.string(),
  skipped: z.array(z.enum(CHANGE_KINDS)),
  tuning: z.custom<ClusterTuning>((value) => isPlainObject(value) && Array.isArray(value.changes)),
});

interface TuningState {
  skipped: ChangeKind[];
  /** Null unless a search is running. */
  share: number | null;
  error: string | null;
  result: z.infer<typeof savedSchema> | null;
  isSaved: boolean;
}

/** Outlives the step, so a search goes on while another step is shown. */
export const useClusterTuning = create<TuningState>(() => {
  const saved = readRecord(TAB_AREA, KEY, savedSchema);
  const result = saved.ok ? saved.record : null;
  return { skipped: result?.skipped ?? [], share: null, error: null, result, isSaved: true };
});

export const questionOf = (scenario: Scenario, skipped: ChangeKind[]): string =>
  canonicalJson([omit(scenario, ['measured']), skipped.toSorted()]);

export function allowKind(kind: ChangeKind, isAllowed: boolean): void {
  useClusterTuning.setState(({ skipped }) => ({
    skipped: isAllowed ? skipped.filter((each) => each !== kind) : [...skipped, kind],
  }));
}

let running: WorkerPool | null = null;

export function stopTuning(): void {
  running?.close();
  running = null;
  useClusterTuning.setState({ share: null });
}

export async function startTuning(scenario: Scenario): Promise<void> {
  stopTuning();
  const pool = (running = createWorkerPool(1));
  const { skipped } = useClusterTuning.getState();
  useClusterTuning.setState({ share: 0, error: null });
  // Progress comes over a channel of its own, so some may arrive after the result.
  const onProgress = proxy((share: number) => {
    if (running === pool) useClusterTuning.setState({ share });
  });
  try {
    const whole = { ...scenario, duration: naturalLength(scenario) };
    const tuning = await pool.run((worker) => worker.tuneAll(whole, skipped, onProgress));
    const result = { question: questionOf(scenario, skipped), skipped, tuning };
    useClusterTuning.setState({ result, isSaved: writeRecord(TAB_AREA, KEY, result) === null });
  } catch (error) {
    useClusterTuning.setState({ error: messageOf(error) });
  }
  stopTuning();
}
