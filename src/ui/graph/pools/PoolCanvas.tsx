import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { NodeStatus } from '../../../engine/views/views';
import type { CoreCatalog } from '../../../text/english-core';
import { SLOT_STATUSES, type NodeColumns, type Resource } from '../../../worker/node-columns';
import { select } from '../../state/commands';
import { awaitTurn, giveUpTurn, takesTurns } from '../../state/hooks/turns';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { targetAttributes } from '../../state/targets';
import { useText } from '../../state/text';
import { selectedName } from '../../state/view-selectors';
import { paintNodes } from './cell-pixels';
import { boxOf, COUNT_HEIGHT, slotsIn, type Box, type Grid, type Row, type ZoneBox } from './layout';
import { useInks } from './use-inks';

const PACE_MS = 130;
/** A canvas of more pixels takes too long to paint for each frame. */
const MOST_PIXELS = 700_000;

/** "1,200 nodes · 40 booting". */
function countIn({ zones, statuses }: NodeColumns, zone: string, t: CoreCatalog): string {
  const words = t.stage.pools;
  const { start = 0, slots = 0 } = zones.find((range) => range.zone === zone) ?? {};
  const counts = new Map<NodeStatus, number>();
  let total = 0;
  for (const code of statuses.subarray(start, start + slots)) {
    const status = SLOT_STATUSES[code];
    if (status) total++;
    if (status && status !== 'ready') counts.set(status, (counts.get(status) ?? 0) + 1);
  }
  const others = [...counts].map(([status, count]) => words.zone.inStatus(count, words.node.statuses[status]));
  return [words.zone.nodes(total), ...others].join(' · ');
}

interface PoolCanvasProps {
  row: Row;
  width: number;
  grid: Grid;
  magnified: number;
  resource: Resource;
}

/** All of a pool's nodes, a cell for each. */
export function PoolCanvas({ row, width, grid, magnified, resource }: PoolCanvasProps): ReactNode {
  const t = useText();
  const words = t.stage.pools;
  const { name: pool, height, zones } = row;
  const canvas = useRef<HTMLCanvasElement>(null);
  const image = useRef<ImageData>(null);
  const columns = usePaced((state) => state.nodeColumns.get(pool), PACE_MS);
  const colors = useInks();
  const [pointed, setPointed] = useState<{ zone: ZoneBox; slot: number } | null>(null);
  const joinedNames = columns?.names;
  const names = useMemo(() => joinedNames?.split(' ') ?? [], [joinedNames]);
  const sharpest = Math.floor(Math.sqrt(MOST_PIXELS / (width * height)));
  const scale = Math.max(1, Math.min(sharpest, Math.round(magnified * devicePixelRatio)));

  useEffect(() => {
    const element = canvas.current;
    if (!element || !columns) return undefined;
    const paint = (): void => {
      const next = paintNodes(columns, { width, height, grid, zones, resource, colors, scale }, image.current);
      if (element.width !== next.width) element.width = next.width;
      if (element.height !== next.height) element.height = next.height;
      element.getContext('2d')?.putImageData(next, 0, 0);
      image.current = next;
    };
    // A new layout has already taken this turn.
    if (takesTurns()) awaitTurn(paint);
    else paint();
    return () => giveUpTurn(paint);
  }, [columns, width, height, grid, zones, resource, colors, scale]);

  function nodeAt({
    zone,
    slot,
  }: {
    zone: ZoneBox;
    slot: number;
  }): { name: string; status: NodeStatus; box: Box } | null {
    const range = columns?.zones.find((candidate) => candidate.zone === zone.zone);
    if (!range || slot >= range.slots) return null;
    const [name, status] = [names[range.start + slot], SLOT_STATUSES[columns?.statuses[range.start + slot] ?? 0]];
    return name && status ? { name, status, box: boxOf(grid, zone, slot) } : null;
  }

  function point({ clientX, clientY }: PointerEvent): void {
    const box = canvas.current?.getBoundingClientRect();
    if (!box) return;
    const zoom = box.width / width;
    const spot = { x: (clientX - box.x) / zoom, y: (clientY - box.y) / zoom, width: 0, height: 0 };
    const [found = null] = zones.flatMap((zone) => slotsIn(grid, zone, spot).map((slot) => ({ zone, slot })));
    if (found?.zone !== pointed?.zone || found?.slot !== pointed?.slot) setPointed(found);
  }

  function moveSelection(event: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: grid.columns, ArrowUp: -grid.columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const chosen = names.indexOf(selectedName(usePlayground.getState(), 'node') ?? ' ');
    const wanted = chosen < 0 ? 0 : chosen + step;
    const isNext = (name: string, index: number): boolean =>
      name !== '' && (step > 0 ? index >= wanted : index <= wanted);
    const name = step > 0 ? names.find(isNext) : names.findLast(isNext);
    if (name) select({ kind: 'node', name });
  }

  const node = pointed && nodeAt(pointed);
  const isSelected = usePlayground((state) => selectedName(state, 'node') === node?.name);
  return (
    <div
      className="absolute inset-0"
      onPointerMove={point}
      onPointerDown={point}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(null)}
      // A tap begins on the canvas, before its cell has an element.
      onClick={(event) => {
        if (!node) return;
        event.stopPropagation();
        select({ kind: 'node', name: node.name });
      }}
      role="presentation"
    >
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label={words.pool.canvas(pool)}
        className="size-full [image-rendering:pixelated]"
        onKeyDown={moveSelection}
      />
      {columns &&
        zones.map(({ zone, x, y, width: zoneWidth }) => (
          <p
            key={zone}
            className="absolute truncate text-2xs text-muted tabular-nums"
            style={{ left: x, top: y - COUNT_HEIGHT - 1, width: zoneWidth }}
          >
            {countIn(columns, zone, t)}
          </p>
        ))}
      {node && (
        <span
          // The selected node has its bar, which is then the target.
          {...(!isSelected && targetAttributes({ kind: 'node', name: node.name }))}
          title={words.node.label(node.name, words.node.statuses[node.status])}
          className="absolute cursor-pointer bg-ink/60"
          style={{ left: node.box.x, top: node.box.y, width: grid.width + grid.gap, height: grid.height + grid.gap }}
        />
      )}
    </div>
  );
}
