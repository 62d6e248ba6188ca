import type { ReactNode } from 'react';
import { CHARTS_PACE } from '../../state/hooks/pace';
import { usePaced } from '../../state/hooks/use-paced';
import { Curves } from '../plot/Curves';
import { unclampedY } from '../plot/TimePlot';
import { drawTail, type ChartDrawing } from './drawing';

/** What the run has added since the chart was last redrawn. It is short, so it can follow every frame. */
export function Tail({ drawing }: { drawing: ChartDrawing }): ReactNode {
  const series = usePaced((state) => state.series, CHARTS_PACE);
  const tail = drawTail(drawing, series);
  return tail && <Curves drawing={tail} y={(value) => unclampedY(drawing, value)} />;
}
