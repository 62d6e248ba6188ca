import { proxy } from 'comlink';
import { isPlainObject, omit } from 'es-toolkit';
import { create } from 'zustand';
import { naturalLength } from '../../../analysis/run-length';
import type { ChangeKind } from '../../../analysis/tune-all/edits';
import { encodeToday, reviewSchema, type Review } from '../../../analysis/tune-all/review';
import { z } from '../../../kube/schema/zod';
import { configurationOf } from '../../../kubectl/export';
import { originOf } from '../../../kubectl/export-origin';
import { shipmentOf } from '../../../kubectl/export-tuning';
import { canonicalJson } from '../../../scenario/canonical-json';
import { checksumOf, type SharedRun } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';
import { openExport } from '../../files/export/open';
import { MOST_STORED_BYTES, readLink } from '../../files/session/read-link';
import { readRecord, TAB_AREA, writeRecord, writeText } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { createWorkerPool, messageOf, type WorkerPool } from '../worker-pool';
import { useFlow } from './flow-store';
import { forgetFiles } from './kept-files';

const KEY = 'scalescope.cluster-tuning';

const scenarioSchema = z.custom<Scenario>((value) => isPlainObject(value) && Array.isArray(value.manifests));

const savedSchema = z.object({
  /** What was asked, as `questionOf` gives it. */
  question: z.string(),
  review: reviewSchema,
  today: z.string(),
  origin: scenarioSchema,
  /** Null for a report from a link, until it is checked. */
  tuned: scenarioSchema.nullable(),
  /** What that link stated. */
  claim: reviewSchema.shape.answer.optional(),
});

export type TuningResult = z.infer<typeof savedSchema>;

interface TuningState {
  skipped: ChangeKind[];
  /** Null unless a search is running. */
  share: number | null;
  error: string | null;
  result: TuningResult | null;
  isSaved: boolean;
}

/** Outlives the step, so a search goes on while another step is shown. */
export const useClusterTuning = create<TuningState>(() => {
  const saved = readRecord(TAB_AREA, KEY, savedSchema);
  const result = saved.ok ? saved.record : null;
  return { skipped: result?.review.skipped ?? [], share: null, error: null, result, isSaved: true };
});

export const questionOf = (scenario: Scenario, skipped: ChangeKind[]): string =>
  checksumOf(canonicalJson([omit(scenario, ['measured']), skipped.toSorted()]));

export function allowKind(kind: ChangeKind, isAllowed: boolean): void {
  useClusterTuning.setState(({ skipped }) => ({
    skipped: isAllowed ? skipped.filter((each) => each !== kind) : [...skipped, kind],
  }));
}

function keep(result: TuningResult): void {
  let failure = writeRecord(TAB_AREA, KEY, result);
  if (failure === 'full') {
    // The files can be added again in a moment, and the result cannot.
    forgetFiles();
    useFlow.setState({ areFilesKept: false });
    failure = writeRecord(TAB_AREA, KEY, result);
  }
  // An earlier result must not come back in its place.
  if (failure) writeText(TAB_AREA, KEY, null);
  useClusterTuning.setState({ result, isSaved: failure === null });
}

let running: WorkerPool | null = null;

export function stopTuning(): void {
  running?.close();
  running = null;
  useClusterTuning.setState({ share: null });
}

async function tune(
  whole: Scenario,
  skipped: ChangeKind[],
  { question, origin, claim }: Pick<TuningResult, 'question' | 'origin' | 'claim'>,
): Promise<void> {
  stopTuning();
  const pool = (running = createWorkerPool(1));
  useClusterTuning.setState({ share: 0, error: null });
  // Progress comes over a channel of its own, so some may arrive after the result.
  const onProgress = proxy((share: number) => {
    if (running === pool) useClusterTuning.setState({ share });
  });
  try {
    const tuning = await pool.run((worker) => worker.tuneAll(whole, skipped, onProgress));
    keep({ ...shipmentOf(tuning.today, origin, skipped, tuning), question, tuned: tuning.scenario, claim });
  } catch (error) {
    useClusterTuning.setState({ error: messageOf(error) });
  }
  stopTuning();
}

const originAlone = (scenario: Scenario): Scenario =>
  originOf({ scenario, past: [], origin: null }, scenario.manifests);

export function startTuning(scenario: Scenario): Promise<void> {
  const { skipped } = useClusterTuning.getState();
  const { sample } = useFlow.getState();
  const origin = sample ? originAlone(sample.scenario) : originOf(usePlayground.getState(), scenario.manifests);
  const whole = { ...scenario, duration: naturalLength(scenario) };
  return tune(whole, skipped, { question: questionOf(scenario, skipped), origin });
}

export async function readToday({ today }: TuningResult): Promise<Scenario | null> {
  const run = await readLink(today, MOST_STORED_BYTES);
  return run.ok ? run.scenario : null;
}

/** Works out again what a link's report states. */
export async function checkReport(): Promise<void> {
  const { result } = useClusterTuning.getState();
  const today = result && (await readToday(result));
  if (today) await tune(today, result.review.skipped, result);
}

export function receiveReport(review: Review, { scenario, origin = null }: SharedRun): void {
  const { skipped, answer: claim } = review;
  useClusterTuning.setState({ skipped });
  const question = questionOf(usePlayground.getState().scenario, skipped);
  keep({
    question,
    review,
    today: encodeToday(scenario, origin),
    origin: origin ?? originAlone(scenario),
    tuned: null,
    claim,
  });
  void checkReport();
}

export function exportTuning({ origin, tuned }: TuningResult): void {
  if (tuned) openExport({ before: configurationOf(origin), after: configurationOf(tuned) });
}
