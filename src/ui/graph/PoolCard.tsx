import { clsx } from 'clsx';
import { Gpu, ShieldBan, Tag as TagIcon, Zap, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { nodeLimitsOf } from '../../scenario/pool-size';
import type { Catalog } from '../../text/catalog';
import { formatClock } from '../../text/format';
import { Chip } from '../kit/Chip';
import { ControllerBadge } from '../kit/ControllerBadge';
import { select } from '../state/commands';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../state/store';
import { useText } from '../state/text';
import { selectedName } from '../state/view-selectors';
import { endingOf } from './NodeCard';
import { PoolNodes } from './PoolNodes';
import { cellOf } from './grid';
import type { Box, Grid } from './layout';
import { poolConfigOf, tagsOf, type Tag } from './outline';

const TAG_ICONS: Record<Tag['kind'], LucideIcon> = { spot: Zap, gpu: Gpu, taint: ShieldBan, label: TagIcon };

interface Heading {
  facts: string;
  tags: Tag[];
  scaler: 'CA' | 'NAP' | null;
  zonal: boolean;
  creating: boolean;
}

function headingOf({ view, config, time }: PlaygroundState, name: string, t: Catalog): Heading | null {
  const pool = view?.pools.find((candidate) => candidate.name === name);
  const spec = poolConfigOf(config, name);
  if (!pool || !spec) return null;
  const words = t.stage.graph.pool;
  const { autoscaling, zones } = spec;
  const limits = autoscaling ? words.limits(nodeLimitsOf(autoscaling), zones.length) : words.fixed;
  return {
    facts: [
      ...(pool.dueAt === null ? [] : [words.creating(formatClock(pool.dueAt - time))]),
      [...pool.formerMachineTypes, spec.machineType].join(' → '),
      words.size(pool.targetNodes - pool.bootingNodes, pool.bootingNodes),
      ...(pool.autoProvisioned ? [] : [limits]),
      words.zones(zones.map(endingOf)),
    ].join(' · '),
    tags: tagsOf(spec, pool.gpusPerNode, t),
    scaler: pool.autoProvisioned ? 'NAP' : autoscaling ? 'CA' : null,
    zonal: zones.length === 1,
    creating: pool.dueAt !== null,
  };
}

/** The node slots. Empty ones show how far the pool can grow. */
function Places({ name, grid, places }: Omit<PoolCardProps, 'box'>): ReactNode {
  const words = useText().stage.graph.pool;
  const slots = Array.from({ length: places }, (_, slot) => slot);
  const firstFree = usePaced(({ nodeColumns }) => slots.find((slot) => !nodeColumns.get(name)?.statuses[slot]));
  return slots.map((slot) => {
    const { x, y, width, height } = cellOf(grid, slot);
    return (
      <p
        key={slot}
        className="absolute grid place-items-center rounded-lg bg-canvas text-2xs text-muted"
        style={{ left: x, top: y, width, height }}
      >
        {slot === firstFree && words.room}
      </p>
    );
  });
}

interface PoolCardProps {
  name: string;
  box: Box;
  grid: Grid;
  places: number;
}

export function PoolCard({ name, box, grid, places }: PoolCardProps): ReactNode {
  const t = useText();
  const words = t.stage.graph.pool;
  const heading = usePaced(useDeep((state) => headingOf(state, name, t)));
  const selected = usePlayground((state) => selectedName(state, 'pool') === name);
  if (!heading) return null;
  const { facts, tags, scaler, zonal, creating } = heading;
  return (
    <div
      data-selected={selected}
      className={clsx(
        'pool graph-card relative size-full rounded-xl border bg-surface/70',
        creating && 'border-dashed border-nap',
      )}
    >
      <button
        type="button"
        aria-pressed={selected}
        data-pool={name}
        className="absolute inset-x-0 top-0 z-10 flex flex-col justify-center gap-1 rounded-xl px-3 text-left"
        style={{ height: grid.top }}
        onClick={() => select({ kind: 'pool', name })}
      >
        <span className="flex w-full items-center gap-2">
          <span className="max-w-3/5 shrink-0 truncate font-semibold">
            <span className="sr-only">{words.kind} </span>
            {name}
          </span>
          <span title={facts} className="grow truncate text-2xs text-muted">
            {facts}
          </span>
          {scaler && <ControllerBadge controller={scaler} />}
        </span>
        {tags.length > 0 && (
          <span className="flex w-full gap-1 overflow-hidden">
            {tags.map(({ kind, text }) => {
              const Icon = TAG_ICONS[kind];
              return (
                <Chip key={kind + text} title={`${words.tags[kind]}: ${text}`} className="min-w-0 text-2xs!">
                  <Icon aria-hidden className="size-3 shrink-0" />
                  <span className="truncate">{text}</span>
                </Chip>
              );
            })}
          </span>
        )}
      </button>
      {grid.rows === 0 && !creating && (
        <p className="absolute left-3 text-xs text-muted" style={{ top: grid.top }}>
          {words.empty}
        </p>
      )}
      {places > 0 && <Places name={name} grid={grid} places={places} />}
      <PoolNodes pool={name} box={box} grid={grid} withZones={!zonal} />
    </div>
  );
}
