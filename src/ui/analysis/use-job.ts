import { proxy } from 'comlink';
import { useEffect, useState } from 'react';
import type { OnProgress } from '../../analysis/watch';
import { createWorkerPool, messageOf, type AnalysisWorker } from './worker-pool';

type JobState =
  | { status: 'running'; share: number }
  | { status: 'failed'; message: string }
  | { status: 'done' | 'cancelled' };

export interface Job<Result> {
  state: JobState;
  /** The result of the last finished call. It stays on screen while the next one runs. */
  result: Result | null;
  cancel: () => void;
  restart: () => void;
}

export type Call<Result> = (worker: AnalysisWorker, onProgress: OnProgress) => Promise<Result>;

/** Makes the call in a worker of its own, and again whenever `call` changes. */
export function useJob<Result>(call: Call<Result>): Job<Result> {
  const [attempt, setAttempt] = useState({ cancelled: null as Call<Result> | null });
  const [latest, setLatest] = useState<{ call: Call<Result>; attempt: unknown; state: JobState } | null>(null);
  const [result, setResult] = useState<Result | null>(null);
  const isCancelled = attempt.cancelled === call;

  useEffect(() => {
    if (isCancelled) return undefined;
    const pool = createWorkerPool(1);
    let isOver = false;
    const report = (state: JobState): void => {
      if (!isOver) setLatest({ call, attempt, state });
      // Progress comes over a channel of its own, so some may arrive after the result.
      isOver ||= state.status !== 'running';
    };
    const finish = (answer: Result): void => {
      setResult(answer);
      report({ status: 'done' });
    };
    void pool
      .run((worker) =>
        call(
          worker,
          proxy((share: number) => report({ status: 'running', share })),
        ),
      )
      .then(finish, (error: unknown) => report({ status: 'failed', message: messageOf(error) }))
      .finally(() => pool.close());
    return () => {
      isOver = true;
      pool.close();
    };
  }, [call, attempt, isCancelled]);

  const isFresh = latest?.call === call && latest.attempt === attempt;
  const state: JobState = isCancelled
    ? { status: 'cancelled' }
    : isFresh
      ? latest.state
      : { status: 'running', share: 0 };
  return {
    state,
    result: state.status === 'running' || state.status === 'done' ? result : null,
    cancel: () => setAttempt({ cancelled: call }),
    restart: () => setAttempt({ cancelled: null }),
  };
}
