import { useViewportStore } from '@xyflow/react';
import { clsx } from 'clsx';
import { Fragment, memo, useEffect, useMemo, type ReactNode } from 'react';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { useDrawing } from './drawing';
import { GROUP_HEADING_HEIGHT, labelWidthOf, layOut, lensAt, ROW_GAP, ZONE_HEADING_HEIGHT, type Room } from './layout';
import { countOtherPools, outlineOf } from './outline';
import { PoolRow } from './PoolRow';
import './pools.css';
import { isZoneLost, ZoneHeading } from './ZoneHeading';

/** What a bar has beside its room, other than its name. */
const BAR_PADDING = 4;

function ZoneColumn({ zone, left, width }: { zone: string; left: number; width: number }): ReactNode {
  const lost = usePlayground((state) => isZoneLost(state, zone));
  return (
    <>
      <span className="zone-column" data-lost={lost || undefined} style={{ left, width }} />
      <ZoneHeading
        zone={zone}
        phone={false}
        style={{ left: left + 7, top: 1, width: width - 14, height: ZONE_HEADING_HEIGHT - 3 }}
      />
    </>
  );
}

/** The pools as rows and the zones as columns, in as much detail as fits. It must be inside React Flow. */
export const PoolsBlock = memo(function PoolsBlock({ width, maxHeight, phone }: Room): ReactNode {
  const t = useText();
  const words = t.stage.pools;
  const outline = usePaced(useDeep((state) => outlineOf(state, t)));
  const others = usePlayground(countOtherPools);
  const layout = useMemo(
    () => layOut(outline, { width: Math.floor(width), maxHeight, phone }),
    [outline, width, maxHeight, phone],
  );
  const { grid, headingWidth, columnWidth } = layout;
  const lens = useViewportStore(useDeep(({ transform }) => lensAt(grid, transform[2])));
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
  const scrolls = layout.width > width || layout.height > maxHeight;
  return (
    <div
      role="group"
      aria-label={words.label}
      tabIndex={scrolls ? 0 : undefined}
      data-detail={lens.detail}
      className={clsx('pools', scrolls && 'nowheel nopan overflow-auto')}
      style={{ width, maxHeight }}
    >
      <div
        className="relative isolate flex flex-col"
        style={{ width: layout.width, gap: ROW_GAP, paddingTop: phone ? 0 : ZONE_HEADING_HEIGHT }}
      >
        {!phone &&
          outline.zones.map((zone, column) => (
            <ZoneColumn key={zone} zone={zone} left={headingWidth + column * columnWidth} width={columnWidth} />
          ))}
        {layout.rows.map((row) => (
          <Fragment key={row.name}>
            {row.group !== undefined && (
              <p
                className="sticky left-0 flex w-fit items-end px-3 text-xs font-medium text-muted"
                style={{ height: GROUP_HEADING_HEIGHT - ROW_GAP }}
              >
                {row.group}
              </p>
            )}
            <PoolRow row={row} layout={layout} lens={lens} phone={phone} />
          </Fragment>
        ))}
        {others > 0 && <p className="px-3 text-xs text-muted">{words.pool.others(others)}</p>}
      </div>
    </div>
  );
});
