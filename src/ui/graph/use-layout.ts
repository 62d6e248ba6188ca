import { useMemo, useState } from 'react';
import { useDeep } from '../state/hooks/use-deep';
import { usePaced } from '../state/hooks/use-paced';
import type { Size } from '../state/hooks/use-size';
import { useText } from '../state/text';
import { isFastForwarding } from '../state/view-selectors';
import { PACE_MS } from './PoolNodes';
import { chooseFit, fits, layOutWithRoom, type Fit, type Layout } from './layout';
import { outlineOf } from './outline';

export const MARGIN = { x: 16, y: 14 };

/** The graph laid out in a pane of this size: with `heldFit`, or else so that all of it shows. */
export function useLayout(size: Size, heldFit: Fit | null): Layout {
  const t = useText();
  const { outline, fastForwarding } = usePaced(
    useDeep((state) => ({ outline: outlineOf(state, t), fastForwarding: isFastForwarding(state) })),
    PACE_MS,
  );
  const [last, setLast] = useState<{ fit: Fit; size: Size } | null>(null);
  const panel = useMemo(
    () => ({ width: Math.max(240, size.width - 2 * MARGIN.x), height: size.height - MARGIN.y - 4 }),
    [size],
  );
  const best = useMemo(() => chooseFit(outline, panel), [outline, panel]);
  // At high speed nodes do not grow back, or the graph would rescale with every wave of load.
  const fit = fastForwarding && last?.size === size && fits(outline, panel, last.fit) ? last.fit : best;
  if (fit !== last?.fit || size !== last.size) setLast({ fit, size });
  return useMemo(() => layOutWithRoom(outline, panel, heldFit ?? fit), [outline, panel, heldFit, fit]);
}
