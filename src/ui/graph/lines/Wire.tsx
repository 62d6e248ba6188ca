import { clsx } from 'clsx';
import { memo, type ReactNode } from 'react';
import type { Autoscaler } from '../../../engine/history/decision';
import { toneOf } from '../gauges/Face';
import { roundedPath, type WirePath } from './paths';

interface WireProps {
  way: WirePath;
  autoscaler: Autoscaler;
  /** Dotted for what the autoscaler reads, solid for what it changes. */
  role: 'reads' | 'changes';
  lit: boolean;
  text?: string;
  /** Names the decision behind it. The wire pulses once for each. */
  decision?: number;
  /** It ends inside the pools, so it is drawn over them. */
  raised?: boolean;
}

const ARROW = 8;

function DrawnWire({ way: { points, label }, autoscaler, role, lit, text, decision, raised }: WireProps): ReactNode {
  const [endX = 0, endY = 0] = points.at(-1) ?? [];
  const [lastX = 0, lastY = 0] = points.findLast(([x, y]) => x !== endX || y !== endY) ?? [];
  const [dx, dy] = [Math.sign(endX - lastX), Math.sign(endY - lastY)];
  const [baseX, baseY] = [endX - ARROW * dx, endY - ARROW * dy];
  const path = roundedPath([...points.slice(0, -1), [endX - 3 * dx, endY - 3 * dy]]);
  const arrow = `M${endX} ${endY}L${baseX - 4.5 * dy} ${baseY + 4.5 * dx}L${baseX + 4.5 * dy} ${baseY - 4.5 * dx}Z`;
  return (
    <div data-wire={role} data-lit={lit} className="loop-wire" style={toneOf(autoscaler)}>
      <svg aria-hidden className={clsx('loop-lines', !raised && '-z-1')}>
        <path d={path} className="loop-wire-line" />
        <path d={arrow} fill="currentColor" />
        {decision !== undefined && <path key={decision} d={path} pathLength="1" className="loop-pulse" />}
      </svg>
      {text && label && label.width >= 90 && (
        <span
          className={clsx('loop-label', label.endsThere && '-translate-x-full')}
          style={{ left: label.at[0], top: label.at[1], maxWidth: label.width }}
        >
          {text}
        </span>
      )}
    </div>
  );
}

/** Each render makes new paths, so they are compared by value. */
export const Wire = memo(DrawnWire, (before, after) => JSON.stringify(before) === JSON.stringify(after));
