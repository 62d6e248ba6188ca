import { useViewportStore } from '@xyflow/react';
import { clsx } from 'clsx';
import { Fragment, memo, useEffect, useMemo, useRef, type ReactNode } from 'react';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { CLUSTER_PACE } from '../pace';
import { ClassHeading } from './ClassHeading';
import { useDrawing } from './drawing';
import { GROUP_HEADING_HEIGHT, labelWidthOf, layOut, lensAt, ROW_GAP, ZONE_HEADING_HEIGHT, type Room } from './layout';
import { countOtherPools, outlineOf } from './outline';
import { PoolRow } from './PoolRow';
import './pools.css';
import { useScrollToSelection } from './use-scroll-to-selection';
import { isZoneLost, ZoneHeading } from './ZoneHeading';

/** What a bar has beside its room, other than its name. */
const BAR_PADDING = 4;

function ZoneColumn({ zone, left, width }: { zone: string; left: number; width: number }): ReactNode {
  const lost = usePlayground((state) => isZoneLost(state, zone));
  return <span className="zone-column" data-lost={lost || undefined} style={{ left, width }} />;
}

/** The pools as rows and the zones as columns, in as much detail as fits. It must be inside React Flow. */
export const PoolsBlock = memo(function PoolsBlock({ width, maxHeight, phone }: Room): ReactNode {
  const t = useText();
  const words = t.stage.pools;
  const outline = usePaced(
    useDeep((state) => outlineOf(state, t)),
    CLUSTER_PACE,
  );
  const block = useRef<HTMLDivElement>(null);
  const others = usePlayground(countOtherPools);
  const layout = useMemo(
    () => layOut(outline, { width: Math.floor(width), maxHeight, phone }),
    [outline, width, maxHeight, phone],
  );
  const { grid, headingWidth, columnWidth } = layout;
  const lens = useViewportStore(useDeep(({ transform }) => lensAt(grid, transform[2])));
  useScrollToSelection(block, headingWidth);
  useEffect(() => {
    const roomWidth = grid.width - labelWidthOf(grid.width) - BAR_PADDING;
    useDrawing.setState({ detail: lens.detail, ...(grid.detail === 'bars' && { roomWidth }) });
  }, [grid, lens]);

  if (outline.pools.length === 0) {
    return (
      <p className="rounded-xl border border-dashed border-line-strong p-4 text-center text-muted" style={{ width }}>
        {words.none}
      </p>
    );
  }
  const isTooHigh = layout.height > maxHeight || others > 0;
  const scrolls = isTooHigh || layout.width > width;
  const columns = phone ? [] : outline.zones.map((zone, index) => ({ zone, left: headingWidth + index * columnWidth }));
  return (
    <div
      ref={block}
      role="group"
      aria-label={words.label}
      tabIndex={scrolls ? 0 : undefined}
      data-detail={lens.detail}
      // React Flow leaves the wheel and the finger alone on these classes.
      className={clsx('pools', scrolls && 'overflow-auto', isTooHigh && 'nowheel', scrolls && phone && 'nopan')}
      style={{ width, maxHeight }}
    >
      <div className="relative isolate flex flex-col" style={{ width: layout.width, gap: ROW_GAP }}>
        {columns.map((column) => (
          <ZoneColumn key={column.zone} {...column} width={columnWidth} />
        ))}
        {!phone && (
          <div
            className={clsx('sticky top-0 z-4', isTooHigh && 'bg-canvas')}
            style={{ height: ZONE_HEADING_HEIGHT, marginBottom: -ROW_GAP }}
          >
            {columns.map(({ zone, left }) => (
              <ZoneHeading
                key={zone}
                zone={zone}
                phone={false}
                style={{ left: left + 7, top: 1, width: columnWidth - 14, height: ZONE_HEADING_HEIGHT - 3 }}
              />
            ))}
          </div>
        )}
        {layout.rows.map((row) => (
          <Fragment key={row.name}>
            {row.group !== undefined && <ClassHeading name={row.group} height={GROUP_HEADING_HEIGHT - ROW_GAP} />}
            <PoolRow row={row} layout={layout} lens={lens} phone={phone} />
          </Fragment>
        ))}
        {others > 0 && <p className="px-3 text-xs text-muted">{words.pool.others(others)}</p>}
      </div>
    </div>
  );
});
