import { clsx } from 'clsx';
import { useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { SeriesTable } from '../../engine/history/series';
import { usePaced } from '../state/hooks/use-paced';
import { useSize } from '../state/hooks/use-size';
import type { PlaygroundState } from '../state/store';
import { CursorLayer } from './CursorLayer';
import { DecisionMarkers } from './DecisionMarkers';
import { Extents, INSET, PACE_MS, Plot } from './Plot';
import { Readout } from './Readout';
import { axisEnd, axisTop, type Range } from './axes';
import type { ChartSpec } from './chart-spec';
import { highestIn } from './paths';

const MI_PER_GI = 1024;
/** Lets a band show above the lines that it surrounds. */
const BAND_HEADROOM = 1.25;

function topOf({ lines, band, unit }: ChartSpec, table: SeriesTable, range: Range, aside: boolean): number {
  const onAxis = lines.filter((line) => Boolean(line.aside) === aside);
  const highest = Math.max(0, ...onAxis.map(({ series }) => highestIn(table.time, table[series] ?? [], range)));
  const needed = band ? highest * BAND_HEADROOM : highest;
  if (unit === 'mebibytes' && needed > 950) return axisTop(needed / MI_PER_GI, false) * MI_PER_GI;
  return axisTop(needed, unit === 'count' || unit === 'millicores' || unit === 'percent');
}

/** At full speed the axis extends to the scenario's end at once, to avoid repeated redraws. */
function rangeOf({ zoomRange, horizon, seekingTo, playing, speed, scenario }: PlaygroundState): Range {
  const aim = playing && speed === 'max' ? scenario.duration : (seekingTo ?? 0);
  return zoomRange ?? [0, axisEnd(Math.max(horizon, aim))];
}

/** A chart with a longer readout gets more of the row. */
const widthShareOf = ({ lines, band }: ChartSpec): number => (band ? 2.2 : lines.length > 2 ? 1.3 : 1);

/** Grows when its figures need another line but never shrinks, so that the plot does not jitter. */
function Caption({ children }: { children: ReactNode }): ReactNode {
  const [measure, size] = useSize();
  const [tallest, setTallest] = useState(size);
  if (size.width !== tallest.width || size.height > tallest.height) setTallest(size);
  return (
    <figcaption className="max-h-18 min-h-9 shrink-0 overflow-hidden" style={{ height: tallest.height }}>
      <div ref={measure} className="flex flex-wrap items-center gap-x-2.5 *:h-[18px]">
        {children}
      </div>
    </figcaption>
  );
}

function Chart({ spec, range }: { spec: ChartSpec; range: Range }): ReactNode {
  const [measure, size] = useSize();
  const tops = usePaced(
    useShallow(({ series }) => ({
      top: topOf(spec, series, range, false),
      asideTop: topOf(spec, series, range, true),
    })),
    PACE_MS,
  );
  const extents = useMemo(() => ({ range, ...tops }), [range, tops]);
  return (
    <figure
      data-chart={spec.id}
      data-wide={spec.band ? true : undefined}
      className="flex min-w-0 basis-0 flex-col max-lg:h-48 lg:min-w-40 lg:data-wide:min-w-68"
      style={{ flexGrow: widthShareOf(spec) }}
    >
      <Caption>
        <span className={clsx('truncate text-xs/[18px] font-semibold', spec.lines.length <= 2 && 'w-full')}>
          {spec.title}
          {spec.app !== undefined && <span className="font-normal text-muted"> · {spec.app}</span>}
        </span>
        <Readout spec={spec} />
      </Caption>
      <div ref={measure} className="relative min-h-20 grow">
        {size.width > 0 && (
          <>
            <div aria-hidden className="pointer-events-none absolute inset-0">
              <Extents value={extents}>
                <Plot spec={spec} size={size} />
              </Extents>
            </div>
            <div className="absolute" style={INSET}>
              <CursorLayer title={spec.title} range={range} />
              {spec.marked && (
                <DecisionMarkers
                  areas={spec.marked}
                  app={spec.app}
                  range={range}
                  width={size.width - INSET.left - INSET.right}
                />
              )}
            </div>
          </>
        )}
      </div>
    </figure>
  );
}

/** The charts share one time axis. */
export function Charts({ specs }: { specs: ChartSpec[] }): ReactNode {
  const range = usePaced(useShallow(rangeOf), PACE_MS);
  return specs.map((spec) => <Chart key={spec.id} spec={spec} range={range} />);
}
