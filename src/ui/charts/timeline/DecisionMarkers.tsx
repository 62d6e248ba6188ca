import { memo, type ReactNode } from 'react';
import type { Decision } from '../../../engine/history/decision';
import { explain } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import { useFullText } from '../../state/full-text';
import { useGuessing } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { explainDecision, usePicked } from '../../state/picked';
import type { Range } from '../axes';
import { useTimeRange } from '../time-range';
import { clusterByTime, controllerColor, isAutoscalerAction, MARKER_PACE_MS, offsetIn } from './markers';

const PIXELS_PER_MARKER = 9;

/** A merged marker is divided among the colours of its autoscalers. */
function fillOf(decisions: Decision[]): string {
  const colors = [...new Set(decisions.map(({ controller }) => controller))].map(controllerColor);
  if (colors.length === 1) return colors.join();
  const slices = colors.map((color, index) => `${color} 0 ${(100 * (index + 1)) / colors.length}%`);
  return `conic-gradient(${slices.join()})`;
}

/** When the next node will be ready, or may go. */
function DueMarker({ range }: { range: Range }): ReactNode {
  const t = useFullText();
  const timer = usePaced(
    useDeep(({ view }) => view?.gauges.ca.timer),
    MARKER_PACE_MS,
  );
  if ((timer?.kind !== 'boot' && timer?.kind !== 'unneeded') || timer.until < range[0] || timer.until > range[1])
    return null;
  const label = t.world.due[timer.kind](formatClock(timer.until));
  return (
    <span
      role="img"
      data-due={timer.kind}
      aria-label={label}
      title={label}
      className="absolute top-(--track) size-2.5 -translate-1/2 rounded-full border-[1.5px] border-ca bg-surface"
      style={{ left: offsetIn(range, timer.until) }}
    />
  );
}

/** When the autoscalers acted. The keyboard reaches the same decisions in their list, so these are no tab stops. */
export const DecisionMarkers = memo(function DecisionMarkers({ width }: { width: number }): ReactNode {
  const range = useTimeRange();
  const t = useFullText();
  const pickedId = usePicked(({ decision }) => decision?.id);
  const guessing = useGuessing((state) => state.guessing);
  const until = usePaced(({ time }) => (guessing ? time - 1 : Infinity), MARKER_PACE_MS);
  const decisions = usePaced((state) => state.decisions, MARKER_PACE_MS).filter(
    (decision) => isAutoscalerAction(decision) && decision.time <= until,
  );
  const markers = clusterByTime(decisions, ({ time }) => time, range, width / PIXELS_PER_MARKER).map(
    ({ first, items }, place) => {
      const picked = items.findIndex(({ id }) => id === pickedId);
      // Pressing a merged marker again moves on to its next decision.
      const next = items[picked + 1] ?? first;
      return (
        <button
          key={place}
          type="button"
          tabIndex={-1}
          aria-label={t.stage.charts.marker(
            t.common.controllers[first.controller],
            formatClock(first.time),
            items.length,
          )}
          aria-pressed={picked >= 0}
          className="absolute top-(--track) -m-1 size-2 rounded-full outline outline-surface hover:scale-150 aria-pressed:scale-125 aria-pressed:outline-2 aria-pressed:outline-ink"
          style={{ left: offsetIn(range, first.time), background: fillOf(items) }}
          onPointerEnter={({ currentTarget }) =>
            (currentTarget.title = `${formatClock(next.time)} ${explain(next, t).title}`)
          }
          onClick={() => explainDecision(next)}
        />
      );
    },
  );
  return (
    <>
      {markers}
      {!guessing && <DueMarker range={range} />}
    </>
  );
});
