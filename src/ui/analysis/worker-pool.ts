import { wrap, type Remote } from 'comlink';
import type { AnalysisApi } from '../../worker/analysis.worker';
import { asError, logError } from '../state/errors';
import { currentText } from '../state/text';

export type AnalysisWorker = Remote<AnalysisApi>;

export interface WorkerPool {
  /** Gives the call to the next free worker. Once the pool is closed, it never settles. */
  run<Result>(call: (worker: AnalysisWorker) => Promise<Result>): Promise<Result>;
  close(): void;
}

interface Member {
  api: AnalysisWorker;
  /** Rejects if the worker itself breaks, since calls to it then never settle. */
  broken: Promise<never>;
}

/** Workers start as they are needed. */
export function createWorkerPool(size: number): WorkerPool {
  const workers: Worker[] = [];
  const idle: Member[] = [];
  const waiting: ((member: Member) => void)[] = [];
  let isClosed = false;

  const start = (): Member => {
    const worker = new Worker(new URL('../../worker/analysis.worker.ts', import.meta.url), { type: 'module' });
    workers.push(worker);
    const broken = new Promise<never>((_, reject) =>
      worker.addEventListener('error', ({ message }) =>
        reject(new Error(message || currentText().analysis.workerNotLoaded)),
      ),
    );
    return { api: wrap<AnalysisApi>(worker), broken };
  };
  const acquire = (): Promise<Member> =>
    new Promise((resolve) => {
      const member = isClosed ? undefined : (idle.pop() ?? (workers.length < size ? start() : undefined));
      if (member) resolve(member);
      else waiting.push(resolve);
    });
  const release = (member: Member): void => {
    const next = isClosed ? undefined : waiting.shift();
    if (next) next(member);
    else idle.push(member);
  };

  return {
    async run(call) {
      const member = await acquire();
      const answer = Promise.race([call(member.api), member.broken]).finally(() => release(member));
      answer.catch(logError);
      return answer;
    },
    close() {
      isClosed = true;
      for (const worker of workers) worker.terminate();
    },
  };
}

export const messageOf = (error: unknown): string => asError(error).message;
