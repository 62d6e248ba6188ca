import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { EngineApi } from '../../../worker/protocol';
import { askEngine } from '../engine';

export type Question<Answer> = (engine: Remote<EngineApi>) => Promise<Answer>;

/** Queries the engine for data that frames do not hold, again whenever `question` or `occasion` changes. */
export function useAnswer<Answer>(question: Question<Answer>, occasion?: unknown): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  // The engine answers in order, so the last answer is to the last question.
  useEffect(() => void askEngine(question).then(setAnswer), [question, occasion]);
  return answer;
}
