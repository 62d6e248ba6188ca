import { useReactFlow, useViewportStore } from '@xyflow/react';
import { Maximize, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../kit/Button';
import type { Size } from '../state/hooks/use-size';
import { usePlayground } from '../state/store';
import { elementOf } from '../state/targets';
import { useText } from '../state/text';

const STEP = 1.6;
/** Above this many nodes the pools draw cells, which must be enlarged further to show their pods. */
const MANY_NODES = 100;

/** Around the graph, at its own size. */
export const marginOf = (phone: boolean): { x: number; y: number } => ({ x: phone ? 12 : 24, y: 6 });

export const useMaxZoom = (): number =>
  usePlayground(({ view }) =>
    (view?.pools ?? []).reduce((sum, pool) => sum + pool.targetNodes, 0) > MANY_NODES ? 48 : 3,
  );

export function ZoomButtons({ pane }: { pane: Size }): ReactNode {
  const words = useText().stage.graph;
  const flow = useReactFlow();
  const most = useMaxZoom();
  const isLeast = useViewportStore(({ transform }) => transform[2] <= 1);
  const isMost = useViewportStore(({ transform }) => transform[2] >= most);
  const fit = (): void => void flow.setViewport({ ...marginOf(false), zoom: 1 });

  /** About the selection, or else about the pools at first and then the middle of the pane. */
  function zoomBy(factor: number): void {
    const { x, y, zoom: before } = flow.getViewport();
    const zoom = Math.min(most, before * factor);
    if (zoom <= 1.01) return fit();
    const { target } = usePlayground.getState();
    const anchor = (target && elementOf(target)) ?? (isLeast ? document.querySelector('[data-target="pool"]') : null);
    const [outer, inner] = [anchor?.closest('.react-flow')?.getBoundingClientRect(), anchor?.getBoundingClientRect()];
    const within = (share: number): number => Math.min(1, Math.max(0, share));
    const pivotX = pane.width * (outer && inner ? within((inner.x + inner.width / 2 - outer.x) / outer.width) : 0.5);
    const pivotY = pane.height * (outer && inner ? within((inner.y + inner.height / 2 - outer.y) / outer.height) : 0.5);
    const ratio = zoom / before;
    void flow.setViewport({ x: pivotX - (pivotX - x) * ratio, y: pivotY - (pivotY - y) * ratio, zoom });
  }

  return (
    <>
      <IconButton size="small" icon={Minus} label={words.zoomOut} disabled={isLeast} onClick={() => zoomBy(1 / STEP)} />
      <IconButton size="small" icon={Plus} label={words.zoomIn} disabled={isMost} onClick={() => zoomBy(STEP)} />
      <IconButton size="small" icon={Maximize} label={words.fit} onClick={fit} />
    </>
  );
}
