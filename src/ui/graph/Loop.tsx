import { ReactFlow, ViewportPortal, type CoordinateExtent } from '@xyflow/react';
import { useMemo, useRef, type ReactNode } from 'react';
import { select } from '../state/commands';
import { usePointed } from '../state/guide';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import type { Size } from '../state/hooks/use-size';
import { IS_EMBEDDED } from '../state/modes';
import { useText } from '../state/text';
import { marginOf, useMaxZoom } from './ZoomButtons';
import { moveFocusByArrow } from './arrow-keys';
import { NODE_TYPES, toFlowNodes } from './flow-nodes';
import { bottomOf } from './layout/boxes';
import { layOut } from './layout/layout';
import { outlineOf } from './layout/outline';
import { rankUnconnected } from './layout/ranks';
import { Flow } from './lines/Flow';
import { NodeWires } from './lines/NodeWires';
import { PodWires } from './lines/PodWires';
import { SLOW_PACE_MS } from './pace';
import { useFraming } from './use-framing';
import { useRank } from './use-rank';

const MOST_MOVING_FLOWS = 20;

/** The control loop, laid out to fill a pane of this size without panning. */
export function Loop({ size: { width, height }, phone }: { size: Size; phone: boolean }): ReactNode {
  const words = useText().stage.graph;
  const pane = useRef<HTMLDivElement>(null);
  const pointed = usePointed(({ point }) => (point?.kind === 'workload' ? point.name : null));
  const outline = usePaced(
    useDeep((state) => outlineOf(state, pointed)),
    SLOW_PACE_MS,
  );
  const { x, y } = marginOf(phone);
  const rank = useRank((loaded) => (outline.calls.length > 0 && loaded.rank) || rankUnconnected);
  const layout = useMemo(
    () => layOut(outline, width - 2 * x, height - 2 * y, rank),
    [outline, width, height, x, y, rank],
  );
  const nodes = useMemo(() => toFlowNodes(layout), [layout]);
  const [right, bottom] = [layout.width + x, bottomOf(layout.pools) + y];
  const extent = useMemo(
    (): CoordinateExtent => [
      [-x, -y],
      [right, bottom],
    ],
    [x, y, right, bottom],
  );
  const { frame, onMove } = useFraming(pane, extent);
  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions
    <div
      ref={pane}
      className="absolute inset-0"
      onKeyDown={moveFocusByArrow}
      onFocus={({ target }) => target.matches(':focus-visible') && frame(target)}
    >
      <ReactFlow
        aria-label={words.label}
        aria-description={words.keyboardHelp}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        defaultViewport={{ x, y, zoom: 1 }}
        translateExtent={extent}
        // Any smaller, and text would be below 11 px.
        minZoom={1}
        maxZoom={useMaxZoom()}
        panOnScroll={right + x > width || bottom + y > height}
        onMove={onMove}
        onPaneClick={() => select(null)}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        zoomOnDoubleClick={false}
        // When embedded, the wheel scrolls the host page.
        preventScrolling={!IS_EMBEDDED}
        paneDragThreshold={4}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
      >
        <ViewportPortal>
          {layout.routes.map((route, index) => (
            <Flow key={`${route.from}>${route.to}`} route={route} moves={index < MOST_MOVING_FLOWS} />
          ))}
          <PodWires layout={layout} />
          <NodeWires layout={layout} />
        </ViewportPortal>
      </ReactFlow>
    </div>
  );
}
