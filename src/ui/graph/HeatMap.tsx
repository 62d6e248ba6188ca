import { useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import type { NodeView } from '../../engine/views/views';
import type { Size } from '../hooks/use-size';
import { select } from '../store/commands';
import { useText } from '../text';
import { cellOf, slotAt } from './grid';
import type { Grid } from './layout';
import type { Access } from './NodeCard';

const PIXELS_PER_UNIT = 2;
const INKS = ['accent', 'warning', 'muted', 'danger'] as const;
type Ink = (typeof INKS)[number];

const STATUS_INKS: Record<NodeView['status'], Ink> = {
  ready: 'accent',
  booting: 'warning',
  unneeded: 'muted',
  draining: 'warning',
  cordoned: 'muted',
  failed: 'danger',
  reclaimed: 'danger',
  notReady: 'danger',
};

interface HeatMapProps {
  pool: string;
  nodes: NodeView[];
  size: Size;
  grid: Grid;
  selected: string | null;
  accessTo: (node: NodeView) => Access;
}

/** A node in service is a block with its use as a bar; any other is hollow, or struck through if it is lost. */
function paintNodes(context: CanvasRenderingContext2D, ink: Ink, nodes: NodeView[], map: HeatMapProps): void {
  for (const node of nodes) {
    const { x, y, width, height } = cellOf(map.grid, node.slot);
    const strength = map.accessTo(node) === 'barred' ? 0.2 : 1;
    if (ink === 'accent') {
      context.globalAlpha = strength * (0.12 + (0.55 * node.requested.cpuMilli) / node.allocatable.cpuMilli);
      context.fillRect(x, y, width, height);
      const usedHeight = height * Math.min(1, node.used.cpuMilli / node.allocatable.cpuMilli);
      context.fillRect(x, y + height - usedHeight, width, usedHeight);
      continue;
    }
    context.globalAlpha = strength;
    if (ink === 'warning') context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
    else if (ink === 'muted') context.fillRect(x, y + height - 1, width, 1);
    else context.fillRect(x, y + height / 3, width, height / 3);
  }
}

export function HeatMap(props: HeatMapProps): ReactNode {
  const { pool, nodes, size, grid, selected } = props;
  const words = useText().stage.graph.pool;
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = useRef<HTMLSpanElement>(null);
  const chosen = nodes.find(({ name }) => name === selected);

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    context.reset();
    context.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
    INKS.forEach((ink, index) => {
      // A canvas cannot read theme variables, so each colour is read from an element that wears it.
      const swatch = palette.current?.children[index];
      context.fillStyle = context.strokeStyle = swatch ? getComputedStyle(swatch).color : '';
      const inThisInk = nodes.filter(({ status }) => STATUS_INKS[status] === ink);
      paintNodes(context, ink, inThisInk, props);
    });
  });

  function choose(node: NodeView | undefined): void {
    if (node) select({ kind: 'node', name: node.name });
  }

  function chooseByPointer({ currentTarget, clientX, clientY }: MouseEvent): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const scale = size.width / width;
    const slot = slotAt(grid, (clientX - left) * scale, (clientY - top) * scale);
    choose(nodes.find((node) => node.slot === slot));
  }

  function chooseByKey(event: KeyboardEvent): void {
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: grid.columns, ArrowUp: -grid.columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const wanted = chosen ? chosen.slot + step : 0;
    choose(step > 0 ? nodes.find(({ slot }) => slot >= wanted) : nodes.findLast(({ slot }) => slot <= wanted));
  }

  const mark = chosen && cellOf(grid, chosen.slot);
  return (
    <>
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label={words.heatMap(pool)}
        width={Math.round(size.width * PIXELS_PER_UNIT)}
        height={Math.round(size.height * PIXELS_PER_UNIT)}
        className="absolute inset-0 size-full cursor-pointer rounded-xl"
        onClick={chooseByPointer}
        onKeyDown={chooseByKey}
      />
      {mark && (
        <span
          className="pointer-events-none absolute outline-2 outline-ink"
          style={{ left: mark.x, top: mark.y, width: mark.width, height: mark.height }}
        />
      )}
      <span ref={palette} hidden>
        {INKS.map((ink) => (
          <span key={ink} style={{ color: `var(--color-${ink})` }} />
        ))}
      </span>
    </>
  );
}
