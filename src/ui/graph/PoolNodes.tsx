import { useViewportStore } from '@xyflow/react';
import { useEffect, useMemo, type ReactNode } from 'react';
import type { NodeView } from '../../engine/views/views';
import { sendToEngine } from '../state/engine';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import { usePlayground } from '../state/store';
import { nodesOf, selectedName } from '../state/view-selectors';
import { HeatMap } from './HeatMap';
import { NodeCard, type Access } from './NodeCard';
import { useLeavers } from './fading';
import { cellsIn, detailAt, isInRange, magnification, slotsIn, type CellRange } from './grid';
import type { Box, Grid } from './layout';

export const PACE_MS = 80;

interface PoolNodesProps {
  pool: string;
  box: Box;
  grid: Grid;
  withZones: boolean;
}

/** In a large cluster the engine sends only the nodes that it is asked for. */
function useWatch(pool: string, columns: number, viewport: { range: CellRange; onScreen: CellRange } | null): void {
  const engines = usePlayground((state) => state.engines);
  useEffect(() => {
    if (!viewport) return undefined;
    sendToEngine((engine) => engine.watch(pool, '', slotsIn(columns, viewport.range)));
    return () => sendToEngine((engine) => engine.watch(pool, '', []));
  }, [pool, columns, viewport, engines]);
}

/** A pool's nodes, in as much detail as their size on screen allows. */
export function PoolNodes({ pool, box, grid, withZones }: PoolNodesProps): ReactNode {
  const nodes = usePaced((state) => nodesOf(state.view, pool), PACE_MS);
  const selected = usePlayground((state) => selectedName(state, 'node'));
  const allowedNames = usePaced((state) => state.inspection?.allowedNodes, PACE_MS);
  const allowed = useMemo(() => allowedNames && new Set(allowedNames), [allowedNames]);
  const viewport = useViewportStore(
    useDeep(({ transform: [x, y, zoom], width, height }) => {
      const detail = detailAt(grid, zoom);
      if (detail === 'heat') return null;
      const inView = { x: -x / zoom - box.x, y: -y / zoom - box.y, width: width / zoom, height: height / zoom };
      return {
        detail,
        magnified: magnification(grid, zoom),
        range: cellsIn(grid, inView),
        onScreen: cellsIn(grid, inView, 0),
      };
    }),
  );
  useWatch(pool, grid.columns, viewport);
  // Each layout creates a new grid object. Keep the old one if it is equal, or every node would re-render.
  const steadyGrid = useDeep((same: Grid) => same)({ ...grid, rows: 0 });
  const isVisible = ({ slot }: NodeView): boolean => viewport !== null && isInRange(grid, viewport.range, slot);
  const shown = nodes.filter(isVisible);
  const taken = new Set(shown.map(({ slot }) => slot));
  const leavers = useLeavers(shown).filter((node) => isVisible(node) && !taken.has(node.slot));

  function accessTo({ name, status }: NodeView): Access {
    // A node that has not joined the cluster has no labels to match.
    if (!allowed || status === 'booting' || status === 'failed') return null;
    return allowed.has(name) ? 'allowed' : 'barred';
  }

  if (!viewport) return <HeatMap pool={pool} grid={grid} />;
  // Keyed by slot: at high speed most nodes are new in each frame, and reusing a card is cheaper than creating one.
  return [...shown, ...leavers].map((node, index) => (
    <NodeCard
      key={node.slot}
      node={node}
      grid={steadyGrid}
      magnified={viewport.magnified}
      withPods={viewport.detail === 'pods'}
      withZone={withZones}
      access={accessTo(node)}
      selected={node.name === selected}
      leaving={index >= shown.length}
    />
  ));
}
