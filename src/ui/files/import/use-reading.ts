import { wrap } from 'comlink';
import { useEffect, useMemo, useState } from 'react';
import type { ReadResult } from '../../../scenario/read';
import { readInput, type ReadRequest } from './read-input';

/** Larger input is read in a worker to keep the page responsive. Closing the dialog stops the worker. */
const MOST_CHARACTERS_IN_PAGE = 300_000;

interface Reading {
  /** While busy, the result of an earlier request. */
  result: ReadResult | null;
  state: 'done' | 'busy' | 'failed';
}

export function useReading(request: ReadRequest): Reading {
  const isLarge = request.files.reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS_IN_PAGE;
  const quick = useMemo(() => (isLarge || request.files.length === 0 ? null : readInput(request)), [request, isLarge]);
  const [answer, setAnswer] = useState<{ request: ReadRequest; result: ReadResult | null } | null>(null);
  useEffect(() => {
    if (!isLarge) return undefined;
    const worker = new Worker(new URL('./read.worker.ts', import.meta.url), { type: 'module' });
    const fail = (): void => setAnswer({ request, result: null });
    worker.addEventListener('error', fail);
    wrap<typeof readInput>(worker)(request).then((result) => setAnswer({ request, result }), fail);
    return () => worker.terminate();
  }, [request, isLarge]);
  if (!isLarge) return { result: quick, state: 'done' };
  return {
    result: answer?.result ?? null,
    state: answer?.request !== request ? 'busy' : answer.result ? 'done' : 'failed',
  };
}
