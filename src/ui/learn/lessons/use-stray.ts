import { useEffect, useMemo, useState } from 'react';
import { isOnPath } from '../../../scenario/lesson/path';
import { usePlayground } from '../../state/store';
import { useLesson } from './lesson-state';

/** The clock reaches a new step a moment after its text. */
const SETTLE_MS = 500;

/** How the learner has left what the step describes: by changing the run, or by looking at another moment. */
export function useStray(): 'changed' | 'elsewhen' | null {
  const { issued, steps, index, ran, phase } = useLesson();
  const scenario = usePlayground((state) => state.scenario);
  const isChanged = useMemo(
    () => !isOnPath(scenario, { issued, steps, index, ran }),
    [scenario, issued, steps, index, ran],
  );
  const { from = 0, to = 0 } = steps[index] ?? {};
  const isOutside = usePlayground(({ time, seekingTo }) => seekingTo === null && (time < from || time > to));
  const [staysOutside, setStaysOutside] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setStaysOutside(isOutside), isOutside ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [isOutside]);
  if (phase === 'finished') return null;
  if (isChanged) return 'changed';
  return isOutside && staysOutside && phase !== 'running' ? 'elsewhen' : null;
}
