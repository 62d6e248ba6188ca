import { memo, type ReactNode } from 'react';
import { STROKES, type Look } from './traces';

/** A sample of a line, for a legend. */
export const LineKey = memo(function LineKey({ color, look }: { color: string; look: Look }): ReactNode {
  return (
    <svg aria-hidden width={12} height={4} className="shrink-0">
      <line x1={look === 'dotted' ? 2 : 0} x2={12} y1={2} y2={2} stroke={color} {...STROKES[look]} />
    </svg>
  );
});
