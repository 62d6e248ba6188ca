import { memo, type ReactNode } from 'react';
import type { Controller } from '../../../engine/history/decision';
import { usePaced } from '../../state/hooks/use-paced';
import { shareOf, type Range } from '../axes';
import { clusterByTime, controllerColor, isAutoscalerAction, MARKER_PACE_MS } from './markers';

const PIXELS_PER_TICK = 5;
const TICK = { width: 3, height: 12 };

/** When the autoscalers acted. One path for each, because hundreds of elements would slow every animation frame. */
export const DecisionTicks = memo(function DecisionTicks({ range, width }: { range: Range; width: number }): ReactNode {
  const decisions = usePaced((state) => state.decisions, MARKER_PACE_MS).filter(isAutoscalerAction);
  const paths = new Map<Controller, string>();
  for (const { first, items } of clusterByTime(decisions, ({ time }) => time, range, width / PIXELS_PER_TICK)) {
    const x = Math.floor(width * shareOf(range, first.time)) + 0.5;
    // A merged tick is striped in the colours of all the autoscalers in it.
    const controllers = [...new Set(items.map(({ controller }) => controller))];
    const stripe = TICK.height / controllers.length;
    controllers.forEach((controller, row) => {
      paths.set(controller, `${paths.get(controller) ?? ''}M${x},${row * stripe}v${stripe}`);
    });
  }
  return (
    <svg aria-hidden width={width} height={TICK.height} className="absolute overflow-visible">
      {[...paths].map(([controller, path]) => (
        <path key={controller} d={path} stroke={controllerColor(controller)} strokeWidth={TICK.width} />
      ))}
    </svg>
  );
});
