import { create } from 'zustand';
import type { Resource } from '../../../worker/node-columns';
import type { PlaygroundState } from '../../state/store';
import type { Detail } from './layout';

export type Layer = Resource | 'scarcer';

interface Drawing {
  layer: Layer;
  /** How the nodes in sight are drawn. */
  detail: Detail;
  /** The width that stands for a whole node's room, so that Pending pods have the bars' scale. */
  roomWidth: number;
}

/** What the pools, the Pending card and the legend must agree on. */
export const useDrawing = create<Drawing>(() => ({ layer: 'scarcer', detail: 'bars', roomWidth: 200 }));

/** The resource that a pool's bars show. A pool without apps follows the others. */
export function resourceOf({ nodeColumns }: PlaygroundState, layer: Layer, pool: string | undefined): Resource {
  if (layer !== 'scarcer') return layer;
  const own = pool === undefined ? null : nodeColumns.get(pool)?.scarcer;
  return own ?? [...nodeColumns.values()].find(({ scarcer }) => scarcer)?.scarcer ?? 'cpuMilli';
}
