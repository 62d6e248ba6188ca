import { clsx } from 'clsx';
import { memo, useRef, type ReactNode } from 'react';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { selectedName } from '../../state/view-selectors';
import { resourceOf, useDrawing } from './drawing';
import { COUNT_HEIGHT, LINE_HEIGHT, PADDING, type Layout, type Lens, type Row } from './layout';
import { useCountdown } from './NodeBar';
import { PoolCanvas } from './PoolCanvas';
import { PoolHeading } from './PoolHeading';
import { selectable } from './selectable';
import { ZoneHeading } from './ZoneHeading';
import { ZoneNodes } from './ZoneNodes';

const WIDE_HEADING = 300;

function Creating({ until }: { until: number }): ReactNode {
  return useText().stage.pools.pool.creating(useCountdown(until));
}

interface PoolRowProps {
  row: Row;
  layout: Layout;
  lens: Lens;
  phone: boolean;
}

export const PoolRow = memo(function PoolRow({ row, layout, lens, phone }: PoolRowProps): ReactNode {
  const { name, height, zones } = row;
  const { grid, width, headingWidth } = layout;
  const words = useText().stage.pools.pool;
  const ref = useRef<HTMLDivElement>(null);
  const layer = useDrawing((drawing) => drawing.layer);
  const resource = usePaced((state) => resourceOf(state, layer, name));
  const selected = usePlayground((state) => selectedName(state, 'pool') === name);
  const dueAt = usePaced(({ view }) => view?.pools.find((pool) => pool.name === name)?.dueAt ?? null);
  const lines = Math.max(1, Math.floor((height - PADDING - 2) / LINE_HEIGHT));
  const [first] = zones;
  const above = grid.detail === 'cells' ? COUNT_HEIGHT : 0;
  const isEmpty = zones.every(({ slots }) => slots === 0);
  return (
    <div
      ref={ref}
      {...selectable({ kind: 'pool', name }, words.label(name), selected)}
      data-creating={dueAt !== null || undefined}
      data-resource={resource}
      className="pool-row"
      style={{ height }}
    >
      <div
        className={clsx(
          'flex px-3',
          phone ? 'relative z-1 pt-2' : 'pool-heading',
          !phone && (lines > 4 ? 'pt-2.5' : 'items-center'),
        )}
        style={phone ? undefined : { width: headingWidth }}
      >
        <PoolHeading name={name} lines={lines} wide={headingWidth > WIDE_HEADING} phone={phone} />
      </div>
      {lens.detail === 'cells' && !isEmpty && (
        <PoolCanvas row={row} width={width} grid={grid} magnified={lens.magnified} resource={resource} />
      )}
      {phone &&
        zones.map(({ zone, y, height: zoneHeight }) => (
          <ZoneHeading
            key={zone}
            zone={zone}
            phone
            style={{ left: 6, top: y - above, width: headingWidth - 8, height: Math.min(36, zoneHeight + above) }}
          />
        ))}
      {first && isEmpty && (
        <p
          className={clsx(
            'absolute flex items-center text-xs whitespace-nowrap',
            dueAt === null ? 'text-muted' : 'text-nap-ink',
          )}
          style={{ left: first.x + PADDING, top: phone ? first.y : 0, height: phone ? first.height : height }}
        >
          {dueAt === null ? words.empty : <Creating until={dueAt} />}
        </p>
      )}
      {dueAt !== null && !isEmpty && (
        <p className="pool-note">
          <Creating until={dueAt} />
        </p>
      )}
      {zones.map((zone) => (
        <ZoneNodes
          key={zone.zone}
          pool={name}
          row={ref}
          zone={zone}
          grid={grid}
          lens={lens}
          resource={resource}
          phone={phone}
        />
      ))}
    </div>
  );
});
