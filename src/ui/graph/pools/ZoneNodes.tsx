import { useViewportStore } from '@xyflow/react';
import { useEffect, useMemo, useState, type ReactNode, type RefObject } from 'react';
import type { NodeView } from '../../../engine/views/views';
import type { Resource } from '../../../worker/node-columns';
import { sendToEngine } from '../../state/engine';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { holdsSelection, nodesOf } from '../../state/view-selectors';
import { CLUSTER_PACE } from '../pace';
import { boxOf, slotsIn, type Box, type Grid, type Lens, type ZoneBox } from './layout';
import { NodeBar, type Access } from './NodeBar';

const PACE_MS = 80;
/** The selected node of a crowd is drawn at this size on screen. */
const RAISED = { width: 260, height: 32 };

/** The slots on screen, as text so that equal lists compare equal. Null while they do not matter. */
function useSlotsInSight(
  row: RefObject<HTMLElement | null>,
  grid: Grid,
  zone: ZoneBox,
  matters: boolean,
): string | null {
  const [slots, setSlots] = useState('');
  const viewport = useViewportStore(({ transform, width, height }) =>
    matters ? [...transform, width, height].join() : '',
  );
  useEffect(() => {
    const element = row.current;
    if (!matters || !element) return undefined;
    function measure(): void {
      const pane = element?.closest('.react-flow')?.getBoundingClientRect();
      if (!element || !pane) return;
      const { x, y, width } = element.getBoundingClientRect();
      const zoom = width / element.offsetWidth;
      const area = {
        x: (pane.x - x) / zoom,
        y: (pane.y - y) / zoom,
        width: pane.width / zoom,
        height: pane.height / zoom,
      };
      setSlots(slotsIn(grid, zone, area).join());
    }
    // By the next frame the graph has moved to the new viewport.
    const request = requestAnimationFrame(measure);
    const scroller = element.closest('.pools');
    scroller?.addEventListener('scroll', measure);
    return () => {
      cancelAnimationFrame(request);
      scroller?.removeEventListener('scroll', measure);
    };
  }, [row, grid, zone, matters, viewport]);
  return matters ? slots : null;
}

/** In a large cluster the engine sends only the nodes that it is asked for. */
function useWatch(pool: string, zone: string, slots: ReadonlySet<number> | null): void {
  const engines = usePlayground((state) => state.engines);
  useEffect(() => {
    if (!slots?.size) return undefined;
    sendToEngine((engine) => engine.watch(pool, zone, [...slots]));
    return () => sendToEngine((engine) => engine.watch(pool, zone, []));
  }, [pool, zone, slots, engines]);
}

/** Beside the node's cell, within the zone's width if that is enough. */
function raisedBox(cell: Box, zone: ZoneBox, magnified: number): Box {
  const [width, height] = [Math.min(RAISED.width / magnified, zone.width), RAISED.height / magnified];
  const x = Math.max(zone.x, Math.min(cell.x - (width - cell.width) / 2, zone.x + zone.width - width));
  return { x, y: cell.y - height - 7 / magnified, width, height };
}

interface ZoneNodesProps {
  pool: string;
  row: RefObject<HTMLElement | null>;
  zone: ZoneBox;
  grid: Grid;
  lens: Lens;
  resource: Resource;
  phone: boolean;
}

/** The nodes of one pool and zone that are drawn one by one. */
export function ZoneNodes({ pool, row, zone, grid, lens, resource, phone }: ZoneNodesProps): ReactNode {
  const { detail, magnified } = lens;
  // A crowd is too costly to redraw in one turn, and nobody counts it.
  const nodes = usePaced((state) => nodesOf(state.view, pool), grid.detail === 'bars' ? CLUSTER_PACE : PACE_MS);
  const holder = usePlayground((state) => nodesOf(state.view, pool).find((node) => holdsSelection(node, state))?.name);
  const allowedNames = usePaced((state) => state.inspection?.allowedNodes, PACE_MS);
  const allowed = useMemo(() => allowedNames && new Set(allowedNames), [allowedNames]);
  const listed = useSlotsInSight(row, grid, zone, detail !== grid.detail);
  const inSight = useMemo(
    () => (listed === null ? null : new Set(listed ? listed.split(',').map(Number) : [])),
    [listed],
  );
  useWatch(pool, zone.zone, inSight);

  function accessTo({ name, status }: NodeView): Access {
    // A node that has not joined the cluster has no labels to match.
    if (!allowed || status === 'booting' || status === 'failed') return null;
    return allowed.has(name) ? 'allowed' : 'barred';
  }

  const here = nodes.filter((node) => node.zone === zone.zone);
  const raised = detail === 'bars' ? undefined : here.find(({ name }) => name === holder);
  const shown = here.filter((node) => node === raised || (detail !== 'cells' && (inSight?.has(node.slot) ?? true)));
  const ring = raised && boxOf(grid, zone, raised.slot);
  return (
    <>
      {ring && (
        <span
          className="node-ring"
          style={{
            left: ring.x,
            top: ring.y,
            width: ring.width * magnified,
            height: ring.height * magnified,
            scale: 1 / magnified,
          }}
        />
      )}
      {/* Keyed by slot: at high speed most nodes are new in each frame, and reusing a bar is cheaper than creating one. */}
      {shown.map((node) => (
        <NodeBar
          key={node.slot}
          {...(ring && node === raised ? raisedBox(ring, zone, magnified) : boxOf(grid, zone, node.slot))}
          node={node}
          resource={resource}
          detail={detail === 'tiles' && node !== raised ? 'tiles' : 'bars'}
          magnified={magnified}
          access={accessTo(node)}
          selected={node.name === holder}
          raised={node === raised}
          phone={phone}
        />
      ))}
    </>
  );
}
