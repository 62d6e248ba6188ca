import { useMemo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Decision } from '../../../engine/history/decision';
import { explain } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import { FirstFew } from '../../kit/FirstFew';
import { useGuessing } from '../../state/guide';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import type { Target } from '../../state/targets';
import { useFullText } from '../../state/full-text';
import { poolsOfRun } from '../../state/view-selectors';
import { Fold } from '../parts/layout';
import { LIST_PACE_MS } from '../parts/lists';
import { Explained } from './Explained';
import { actionsOn, madeSoFar } from './feed-filter';

function EarlierRow({ decision }: { decision: Decision }): ReactNode {
  const label = (
    <>
      <span className="min-w-0 grow truncate text-ink">{explain(decision, useFullText()).title}</span>
      <span className="text-xs tabular-nums">{formatClock(decision.time)}</span>
    </>
  );
  return (
    <Fold label={label}>
      <Explained finding={decision} />
    </Fold>
  );
}

function EarlierRows({ decisions }: { decisions: Decision[] }): ReactNode {
  return (
    <FirstFew>
      {decisions.map((decision) => (
        <EarlierRow key={decision.id} decision={decision} />
      ))}
    </FirstFew>
  );
}

/** What has been done to the target, or by it, newest first. */
export function Earlier({ target }: { target: Target }): ReactNode {
  const words = useFullText().why;
  const guessing = useGuessing((state) => state.guessing);
  const [all, made] = usePaced(useShallow(madeSoFar), LIST_PACE_MS);
  const apps = usePlayground(useShallow(({ appColors }) => [...appColors.keys()]));
  const pools = usePaced(useShallow(poolsOfRun), LIST_PACE_MS);
  const decisions = useMemo(() => actionsOn(target, all.slice(0, made), apps, pools), [target, all, made, apps, pools]);
  if (guessing || decisions.length === 0) return null;
  return (
    <div className="border-t px-4.5 py-2.5">
      <Fold label={words.earlier(decisions.length)}>
        <EarlierRows decisions={decisions} />
      </Fold>
    </div>
  );
}
