import { memo, type ReactNode } from 'react';
import type { Decision } from '../../engine/history/decision';
import { explain } from '../../text/explain/explain';
import { formatClock } from '../../text/format';
import { usePaced } from '../state/hooks/use-paced';
import { explainDecision, usePicked } from '../state/picked';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { ownerOf } from '../state/view-selectors';
import type { Range } from './axes';
import type { Area } from './chart-spec';
import { clusterByTime, controllerColor, MARKER_PACE_MS, offsetIn } from './timeline/markers';

const PIXELS_PER_MARKER = 11;

interface MarkersProps {
  areas: Area[];
  /** Leaves out decisions about other apps. */
  app: string | undefined;
  range: Range;
  width: number;
}

export const DecisionMarkers = memo(function DecisionMarkers({ areas, app, range, width }: MarkersProps): ReactNode {
  const t = useText();
  const pickedId = usePicked(({ decision }) => decision?.id);
  const decisions = usePaced((state) => state.decisions, MARKER_PACE_MS);
  const apps = [...usePlayground((state) => state.appColors).keys()];
  const isMarked = ({ acted, evidence, subject }: Decision): boolean =>
    acted &&
    areas.some((area) => evidence.kind.startsWith(`${area}.`)) &&
    (app === undefined || ownerOf(subject, apps, [])?.name === app);
  const markers = clusterByTime(decisions.filter(isMarked), ({ time }) => time, range, width / PIXELS_PER_MARKER);

  return markers.map(({ first, items }) => {
    const picked = items.findIndex(({ id }) => id === pickedId);
    // Pressing a merged marker again moves on to its next decision.
    const next = items[picked + 1] ?? first;
    return (
      <button
        key={first.id}
        type="button"
        aria-label={t.stage.charts.marker(
          t.common.controllers[first.controller],
          formatClock(first.time),
          items.length,
        )}
        aria-pressed={picked >= 0}
        className="group absolute top-full grid h-4 w-3 -translate-1/2 place-items-center"
        style={{ left: offsetIn(range, first.time) }}
        onPointerEnter={({ currentTarget }) =>
          (currentTarget.title = `${formatClock(next.time)} ${explain(next, t).title}`)
        }
        onClick={() => explainDecision(next)}
      >
        <span
          className="size-2 rounded-full ring-1 ring-surface group-hover:scale-150 group-aria-pressed:scale-125 group-aria-pressed:ring-2 group-aria-pressed:ring-ink"
          style={{ background: controllerColor(first.controller) }}
        />
      </button>
    );
  });
});
