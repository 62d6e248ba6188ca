import { clsx } from 'clsx';
import { LocateFixed } from 'lucide-react';
import { memo, useMemo, type ReactNode } from 'react';
import type { Decision } from '../../../engine/history/decision';
import { explain } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import { ControllerBadge } from '../../kit/ControllerBadge';
import { pickDecision, usePicked } from '../../state/picked';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { revisit } from './Picked';

export const FeedRow = memo(function FeedRow({ decision }: { decision: Decision }): ReactNode {
  const t = useFullText();
  const words = t.why.feed;
  const { id, time, lastTime, count, controller, acted } = decision;
  const sentence = useMemo(() => explain(decision, t).sentence, [decision, t]);
  const picked = usePicked((state) => state.decision?.id === id);
  // The count is known only up to the horizon, not up to an earlier moment.
  const goesOn = usePlayground((state) => lastTime > state.time);
  // Nodes that change together are counted in the sentence itself.
  const isBatch = decision.evidence.kind === 'world.node';
  return (
    <div className="group relative border-t">
      <button
        type="button"
        aria-pressed={picked}
        className="flex w-full items-start gap-2 px-1 py-1.5 text-left text-xs -outline-offset-2 hover:bg-canvas aria-pressed:bg-accent-soft"
        onClick={({ currentTarget }) => {
          pickDecision(decision);
          // The explanation opens below the list, and may cover this row.
          requestAnimationFrame(() => currentTarget.scrollIntoView({ block: 'nearest' }));
        }}
      >
        <span className="grid min-w-12 shrink-0 justify-items-center text-2xs/[18px] whitespace-nowrap text-muted tabular-nums">
          <ControllerBadge controller={controller} className={clsx('w-11', !acted && 'border bg-transparent!')} />
          {formatClock(time)}
        </span>
        <span className={clsx('min-w-0 text-xs/[18px] wrap-anywhere', !acted && 'text-muted')}>
          <span className="line-clamp-3">{sentence}</span>
          {count > 1 && !isBatch && (
            <span className="block text-2xs text-muted">
              {goesOn ? words.repeatsLater : words.repeats(count, formatClock(lastTime))}
            </span>
          )}
        </span>
      </button>
      <button
        type="button"
        aria-label={t.why.goTo(formatClock(time))}
        title={t.why.goTo(formatClock(time))}
        className="absolute top-1 right-0.5 grid size-6 place-items-center rounded-md border bg-surface text-muted opacity-0 group-hover:opacity-100 hover:text-ink focus-visible:opacity-100"
        onClick={() => revisit(decision)}
      >
        <LocateFixed aria-hidden className="size-3.5" />
      </button>
    </div>
  );
});
