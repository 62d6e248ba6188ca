import { clamp } from 'es-toolkit';
import { ChevronDown, ChevronUp, MoveHorizontal } from 'lucide-react';
import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { zoom } from '../../state/commands';
import { usePointed } from '../../state/guide';
import { useSize } from '../../state/hooks/use-size';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { keyOf } from '../specs/chart-spec';
import { TableButton } from '../tables/TableButton';
import { useTimeRange, wholeLength } from '../time-range';
import { Chart } from './Chart';
import { useCharts } from './use-charts';

const ROW_PIXELS = { least: 48, usual: 84 };
const LEAST_ROWS = 3;
const ENLARGED_PIXELS = { least: 140, most: 420 };

/** A whole number of charts fills the panel, and an enlarged one leaves room for its neighbours if there is any. */
function rowHeights(height: number): Record<string, string> {
  const row = Math.max(ROW_PIXELS.least, height / Math.max(LEAST_ROWS, Math.round(height / ROW_PIXELS.usual)));
  const enlarged = clamp(
    Math.max(Math.min(height, 220), height - 2 * row),
    ENLARGED_PIXELS.least,
    ENLARGED_PIXELS.most,
  );
  return { '--row': `${Math.floor(row)}px`, '--enlarged': `${Math.floor(enlarged)}px` };
}

export function ChartStack(): ReactNode {
  const words = useText().stage.charts;
  const [measure, { height }] = useSize();
  const range = useTimeRange();
  const whole = usePlayground(wholeLength);
  const { shown, others } = useCharts();
  const [showsAll, setShowsAll] = useState(false);
  const charts = showsAll ? [...shown, ...others] : shown;

  const scroller = useRef<HTMLDivElement>(null);
  const target = usePlayground((state) => state.target);
  useEffect(() => {
    if (usePointed.getState().point?.kind !== 'chart') scroller.current?.scrollTo({ top: 0 });
  }, [target?.kind, target?.name]);

  return (
    <div ref={measure} className="relative min-h-0 grow" style={rowHeights(height) as CSSProperties}>
      <div ref={scroller} className="absolute inset-0 overflow-x-hidden overflow-y-auto">
        {charts.map((spec) => (
          <Chart key={keyOf(spec)} spec={spec} range={range} />
        ))}
        <div className="mx-3 flex flex-wrap items-center gap-1 border-t py-1.5 max-lg:*:h-11 max-lg:*:min-w-11 @2xl:mx-6">
          <Button
            variant="ghost"
            size="small"
            icon={showsAll ? ChevronUp : ChevronDown}
            className="-ml-2"
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? words.fewer : words.more}
          </Button>
          {range[1] - range[0] < whole && (
            <Button variant="ghost" size="small" icon={MoveHorizontal} onClick={() => zoom([0, whole])}>
              {words.whole}
            </Button>
          )}
          <span className="grow text-right text-2xs text-muted @max-2xl:hidden">{words.hint}</span>
          <TableButton charts={[...shown, ...others]} />
        </div>
      </div>
    </div>
  );
}
