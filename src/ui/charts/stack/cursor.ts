import { create } from 'zustand';

interface Cursor {
  /** The time under the pointer on any chart. If null, readouts use the current time. */
  at: number | null;
  /** Where a drag to zoom began. */
  dragFrom: number | null;
}

export const NO_CURSOR: Cursor = { at: null, dragFrom: null };

export const useCursor = create<Cursor>(() => NO_CURSOR);
