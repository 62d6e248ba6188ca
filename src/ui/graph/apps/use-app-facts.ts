import { useGuessing } from '../../state/guide';
import type { Pace } from '../../state/hooks/pace';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { workloadOf } from '../../state/view-selectors';
import { appFactsOf, type AppFacts } from './app-facts';

/** Null once the app is gone. */
export function useAppFacts(app: string, pace: number | Pace): AppFacts | null {
  const guessing = useGuessing((state) => state.guessing);
  return usePaced(
    useDeep(({ view }) => {
      const workload = workloadOf(view, app);
      return view && workload ? appFactsOf(view, workload, guessing) : null;
    }),
    pace,
  );
}
