import { useViewportStore } from '@xyflow/react';
import type { Size } from '../../state/hooks/use-size';
import { cardHeight, NARROWEST_CARD, type CardSize } from '../layout/boxes';

/** From this size on screen, a tile holds its app's name above the gauge and the verdict. */
const LABEL = { width: 64, height: 56 };
const CARD_SIZES = ['roomy', 'medium', 'tight'] as const;

/** The zoom in steps, so that zooming seldom renders. */
export const useMagnification = (): number => useViewportStore(({ transform }) => Math.floor(transform[2] * 2) / 2);

/** The most that fits in a box of this size on screen. Null if that is no more than a line or a tile. */
export function detailIn({ width, height }: Size, gauges: number): CardSize | 'label' | null {
  if (width >= NARROWEST_CARD) return CARD_SIZES.find((size) => cardHeight(size, gauges, true) <= height) ?? null;
  return width >= LABEL.width && height >= LABEL.height ? 'label' : null;
}
