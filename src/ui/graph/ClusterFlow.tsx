import { Background, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react';
import { Maximize, Minus, Plus } from 'lucide-react';
import { useLayoutEffect, useMemo, useState, type FocusEvent, type ReactNode } from 'react';
import type { Place } from '../../worker/find-by-name';
import { TableButton } from '../charts/tables/TableButton';
import { Button, IconButton } from '../kit/Button';
import { select } from '../state/commands';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import { useSize } from '../state/hooks/use-size';
import { IS_EMBEDDED } from '../state/modes';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { Finder } from './Finder';
import { Legend } from './Legend';
import { PACE_MS } from './PoolNodes';
import { moveFocusByArrow } from './arrow-keys';
import { routeEdges } from './edges';
import { EDGE_TYPES, NODE_TYPES, toFlowEdges, toFlowNodes } from './flow-elements';
import { cellOf, detailAt } from './grid';
import { FULL_NODE_WIDTH, type Fit, type Layout } from './layout';
import { linksOf, MOST_POOLS } from './outline';
import { Reveal } from './reveal';
import { MARGIN, useLayout } from './use-layout';

const ZOOM_STEP = 1.5;
/** In screen pixels. At this width few enough nodes are visible for all to show their pods. */
const REVEALED_NODE_WIDTH = 240;

/** Above this zoom the background dots would be too large. */
const LARGEST_DOTTED_ZOOM = 3;

function Dots(): ReactNode {
  const shown = useViewportStore(({ transform }) => transform[2] <= LARGEST_DOTTED_ZOOM);
  return shown && <Background gap={18} size={1.3} color="var(--color-line-strong)" className="opacity-50" />;
}

function OtherPools(): ReactNode {
  const { others } = useText().stage.graph.pool;
  const count = usePlayground(({ view }) => (view?.pools.length ?? 0) - MOST_POOLS);
  return count > 0 && <p className="px-4 text-right text-2xs text-muted">{others(count)}</p>;
}

function EmptyHint({ layout }: { layout: Layout }): ReactNode {
  const words = useText().stage.graph;
  const hint = layout.workloads.length === 0 ? words.noWorkloads : layout.pools.length === 0 ? words.noPools : null;
  if (hint === null) return null;
  return (
    <p className="absolute bottom-8 left-1/2 z-10 w-80 max-w-[90%] -translate-x-1/2 rounded-xl border bg-surface p-4 text-center shadow-pop">
      {hint}
    </p>
  );
}

export function ClusterFlow(): ReactNode {
  const words = useText().stage.graph;
  const flow = useReactFlow();
  const [measure, size] = useSize();
  const links = usePaced(useDeep(linksOf), PACE_MS);
  // After the user pans or zooms, the layout is held until the fit button is pressed.
  const [heldFit, holdFit] = useState<Fit | null>(null);

  const layout = useLayout(size, heldFit);
  const nodes = useMemo(() => toFlowNodes(layout), [layout]);
  const edges = useMemo(() => toFlowEdges(routeEdges(layout, links)), [layout, links]);
  const { fit } = layout;
  const grid = layout.pools[0]?.grid;
  const detail = useViewportStore(({ transform }) => (grid ? detailAt(grid, transform[2]) : 'pods'));

  useLayoutEffect(() => {
    if (!heldFit) void flow.setViewport({ ...MARGIN, zoom: fit.zoom });
  }, [flow, heldFit, fit.zoom]);

  function panToFocus({ target, currentTarget }: FocusEvent): void {
    if (!heldFit || !target.matches('button:focus-visible')) return;
    const [pane, focused] = [currentTarget.getBoundingClientRect(), target.getBoundingClientRect()];
    const { x, y, zoom } = flow.getViewport();
    const shiftX = Math.max(pane.left - focused.left, Math.min(0, pane.right - focused.right));
    const shiftY = Math.max(pane.top - focused.top, Math.min(0, pane.bottom - focused.bottom));
    void flow.setViewport({ x: x + shiftX, y: y + shiftY, zoom });
  }

  function zoomBy(factor: number): void {
    holdFit(fit);
    void flow.zoomTo(flow.getZoom() * factor);
  }

  function reveal({ pool: name, slot }: Place): void {
    const pool = layout.pools.find((candidate) => candidate.name === name);
    if (!pool || (!heldFit && detail === 'pods')) return;
    const { x, y, width, height } = cellOf(pool.grid, slot);
    holdFit(fit);
    void flow.setCenter(pool.box.x + x + width / 2, pool.box.y + y + height / 2, { zoom: REVEALED_NODE_WIDTH / width });
  }

  return (
    <Reveal value={reveal}>
      <div ref={measure} className="relative min-h-0 grow" onKeyDown={moveFocusByArrow} onFocus={panToFocus}>
        {size.width > 0 && (
          <ReactFlow
            aria-label={words.label}
            aria-description={words.keyboardHelp}
            nodes={nodes}
            edges={edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            defaultViewport={{ ...MARGIN, zoom: fit.zoom }}
            minZoom={fit.zoom / 2}
            maxZoom={(2.5 * FULL_NODE_WIDTH) / fit.nodeWidth}
            onMove={(event) => event && holdFit(fit)}
            onPaneClick={() => select(null)}
            nodesDraggable={false}
            nodesConnectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
            zoomOnDoubleClick={false}
            // When embedded, the wheel scrolls the host page.
            preventScrolling={!IS_EMBEDDED}
            paneDragThreshold={4}
            attributionPosition="bottom-left"
            disableKeyboardA11y
            deleteKeyCode={null}
            selectionKeyCode={null}
            multiSelectionKeyCode={null}
            panActivationKeyCode={null}
          >
            <Dots />
          </ReactFlow>
        )}
        <EmptyHint layout={layout} />
        {heldFit && (
          <Button
            size="small"
            icon={Maximize}
            className="absolute right-4 bottom-2 z-10 shadow-pop"
            onClick={() => holdFit(null)}
          >
            {words.fit}
          </Button>
        )}
      </div>
      <OtherPools />
      <div className="flex items-center py-1 pr-2 pl-4">
        <Legend detail={detail} />
        <Finder />
        <TableButton />
        <IconButton size="small" icon={Minus} label={words.zoomOut} onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton size="small" icon={Plus} label={words.zoomIn} onClick={() => zoomBy(ZOOM_STEP)} />
      </div>
    </Reveal>
  );
}
