import { useOptionsStore, useReactFlow, useViewportStore } from '@xyflow/react';
import { Maximize, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../kit/Button';
import type { Size } from '../state/hooks/use-size';
import { usePlayground, type PlaygroundState } from '../state/store';
import { useText } from '../state/text';
import { MOST_CARDS } from './layout/layout';
import { elementsOf } from './use-framing';
import { within, zoomedOn } from './viewport';

const STEP = 1.6;
/** Above this many nodes the pools draw cells, which must be enlarged further to show their pods. */
const MANY_NODES = 100;

/** Around the graph, at its own size. */
export const marginOf = (phone: boolean): { x: number; y: number } => ({ x: phone ? 12 : 24, y: 6 });

const hasManyNodes = ({ view }: PlaygroundState): boolean =>
  (view?.pools ?? []).reduce((sum, pool) => sum + pool.targetNodes, 0) > MANY_NODES;

/** Far enough to turn a node's cell into a bar, an app's tile into a card, or its line into one. */
export const useMaxZoom = (): number =>
  usePlayground((state) => (hasManyNodes(state) ? 48 : (state.view?.workloads.length ?? 0) > MOST_CARDS ? 12 : 4));

function isInView(element: Element): boolean {
  const [inner, outer] = [element.getBoundingClientRect(), element.closest('.react-flow')?.getBoundingClientRect()];
  if (!outer) return false;
  return inner.right > outer.left && inner.left < outer.right && inner.bottom > outer.top && inner.top < outer.bottom;
}

/** With nothing selected, zooming heads for what has more to show, unless the user has panned away from it. */
function firstAnchor(): Element | null {
  const app = hasManyNodes(usePlayground.getState()) ? null : document.querySelector('[data-place]');
  const first = app ?? document.querySelector('[data-target="node"]') ?? document.querySelector('[data-target="pool"]');
  return first && isInView(first) ? first : null;
}

export function ZoomButtons({ pane }: { pane: Size }): ReactNode {
  const words = useText().stage.graph;
  const flow = useReactFlow();
  const most = useMaxZoom();
  const extent = useOptionsStore(({ translateExtent }) => translateExtent);
  const isLeast = useViewportStore(({ transform }) => transform[2] <= 1);
  const isMost = useViewportStore(({ transform }) => transform[2] >= most);
  const fit = (): void => void flow.setViewport({ ...marginOf(false), zoom: 1 });

  function zoomBy(factor: number): void {
    const before = flow.getViewport();
    const zoom = Math.min(most, before.zoom * factor);
    if (zoom <= 1.01) return fit();
    const { target } = usePlayground.getState();
    const anchor = (target && elementsOf(target)[0]) ?? firstAnchor();
    const [outer, inner] = [anchor?.closest('.react-flow')?.getBoundingClientRect(), anchor?.getBoundingClientRect()];
    // While presenting, the page itself is enlarged.
    const scale = (outer?.width ?? 0) / pane.width;
    const box = outer &&
      inner && {
        x: (inner.x - outer.x) / scale,
        y: (inner.y - outer.y) / scale,
        width: inner.width / scale,
        height: inner.height / scale,
      };
    void flow.setViewport(within(zoomedOn(before, zoom, pane, box), extent, pane));
  }

  return (
    <>
      <IconButton size="small" icon={Minus} label={words.zoomOut} disabled={isLeast} onClick={() => zoomBy(1 / STEP)} />
      <IconButton size="small" icon={Plus} label={words.zoomIn} disabled={isMost} onClick={() => zoomBy(STEP)} />
      <IconButton size="small" icon={Maximize} label={words.fit} onClick={fit} />
    </>
  );
}
