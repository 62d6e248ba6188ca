import { useViewportStore } from '@xyflow/react';
import { use, useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { listNodes, type ListedNode, type NodeColumns } from '../../worker/node-columns';
import { select } from '../state/commands';
import { usePaced } from '../state/hooks/use-paced';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { holdsSelection, nodesOf, selectedName } from '../state/view-selectors';
import { cellOf, slotAt } from './grid';
import { paintNodes } from './heat-pixels';
import type { Grid } from './layout';
import { Reveal } from './reveal';
import { useInks } from './use-inks';

const PACE_MS = 130;
/** Above this zoom the canvas is painted at a higher resolution, and scaled without smoothing. */
const CLOSE_ZOOM = 1.4;

const lists = new WeakMap<NodeColumns, ListedNode[]>();

function listOf(columns: NodeColumns | undefined): ListedNode[] {
  if (!columns) return [];
  const list = lists.get(columns) ?? listNodes(columns);
  lists.set(columns, list);
  return list;
}

function choose(node: ListedNode | undefined): void {
  if (node) select({ kind: 'node', name: node.name });
}

function Mark({ pool, grid }: { pool: string; grid: Grid }): ReactNode {
  const slot = usePlayground((state) => nodesOf(state.view, pool).find((node) => holdsSelection(node, state))?.slot);
  const zoom = useViewportStore(({ transform }) => transform[2]);
  if (slot === undefined) return null;
  const { x, y, width, height } = cellOf(grid, slot);
  // Drawn at its size on screen and scaled back, so that its line stays thin.
  return (
    <span
      className="pointer-events-none absolute top-0 left-0 origin-top-left outline-2 outline-ink"
      style={{ translate: `${x}px ${y}px`, width: width * zoom, height: height * zoom, scale: 1 / zoom }}
    />
  );
}

export function HeatMap({ pool, grid }: { pool: string; grid: Grid }): ReactNode {
  const words = useText().stage.graph;
  const reveal = use(Reveal);
  const canvas = useRef<HTMLCanvasElement>(null);
  const columns = usePaced((state) => state.nodeColumns.get(pool), PACE_MS);
  const inks = useInks();
  const magnified = useViewportStore(({ transform }) => transform[2] > CLOSE_ZOOM);
  const [width, height] = [grid.columns * (grid.cell.width + grid.gap), grid.rows * (grid.cell.height + grid.gap)];

  useEffect(() => {
    const element = canvas.current;
    if (!element || !columns || grid.rows === 0) return;
    const image = paintNodes(columns, grid, inks, magnified ? 2 : 1);
    if (element.width !== image.width) element.width = image.width;
    if (element.height !== image.height) element.height = image.height;
    element.getContext('2d')?.putImageData(image, 0, 0);
  }, [columns, grid, inks, magnified]);

  function pointedAt({ currentTarget, clientX, clientY }: MouseEvent): ListedNode | undefined {
    const box = currentTarget.getBoundingClientRect();
    const scale = width / box.width;
    const slot = slotAt(grid, grid.left + (clientX - box.left) * scale, grid.top + (clientY - box.top) * scale);
    return listOf(columns).find((node) => node.slot === slot);
  }

  function zoomTo(node: ListedNode | undefined): void {
    if (node) reveal({ pool, slot: node.slot });
  }

  function nameInTip(event: MouseEvent<HTMLElement>): void {
    const node = pointedAt(event);
    event.currentTarget.title = node ? words.node.label(node.name, words.node.statuses[node.status]) : '';
  }

  function handleKey(event: KeyboardEvent): void {
    const nodes = listOf(columns);
    const chosen = nodes.find(({ name }) => name === selectedName(usePlayground.getState(), 'node'));
    if (event.key === 'Enter') zoomTo(chosen);
    const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: grid.columns, ArrowUp: -grid.columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const wanted = chosen ? chosen.slot + step : 0;
    choose(step > 0 ? nodes.find(({ slot }) => slot >= wanted) : nodes.findLast(({ slot }) => slot <= wanted));
  }

  return (
    <>
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label={words.pool.heatMap(pool)}
        className="absolute cursor-pointer"
        style={{ left: grid.left, top: grid.top, width, height, imageRendering: magnified ? 'pixelated' : 'auto' }}
        onClick={(event) => choose(pointedAt(event))}
        onDoubleClick={(event) => zoomTo(pointedAt(event))}
        onPointerMove={nameInTip}
        onKeyDown={handleKey}
      />
      <Mark pool={pool} grid={grid} />
    </>
  );
}
