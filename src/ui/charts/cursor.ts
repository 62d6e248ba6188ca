import { create } from 'zustand';

interface Cursor {
  /** The moment pointed at on any chart; without one, the charts read out the moment shown. */
  at: number | null;
  /** Where a drag to zoom began. */
  dragFrom: number | null;
}

export const NO_CURSOR: Cursor = { at: null, dragFrom: null };

export const useCursor = create<Cursor>(() => NO_CURSOR);
