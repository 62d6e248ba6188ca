import { create } from 'zustand';
import type { Target } from '../state/targets';

export type ChipId = 'spike' | 'taint' | 'fault' | 'add';

/** What is dragged, or waits for its target to be picked. */
export type Carried = { kind: ChipId } | { kind: 'app'; app: string };

export interface Point {
  x: number;
  y: number;
}

export interface Carrying {
  carried: Carried;
  /** `drag` ends when the pointer is released. The others end with a click or Enter on a target. */
  by: 'drag' | 'pick' | 'keyboard';
  /** Where the drag is, and whether it ended there. */
  point?: Point;
  isDropped?: boolean;
}

export interface OpenMenu {
  /** `add` lists what can be added to the cluster. */
  of: Target | 'add';
  anchor: DOMRect;
  side: 'top' | 'bottom' | 'right';
  /** Gets the focus back. */
  opener: Element | null;
}

export const CLUSTER: Target = { kind: 'cluster', name: '' };

export const useGesture = create<{ carrying: Carrying | null; menu: OpenMenu | null }>(() => ({
  carrying: null,
  menu: null,
}));

export const endGesture = (): void => useGesture.setState({ carrying: null, menu: null });

export const carry = (carrying: Carrying): void => useGesture.setState({ carrying, menu: null });

export function openMenu(
  of: OpenMenu['of'],
  anchor: DOMRect,
  side: OpenMenu['side'],
  opener = document.activeElement,
): void {
  useGesture.setState({ carrying: null, menu: { of, anchor, side, opener } });
}

/** For a button that opens a menu, and closes it when pressed again. */
export function toggleMenu(of: OpenMenu['of'], button: HTMLElement, side: OpenMenu['side']): void {
  if (useGesture.getState().menu?.opener === button) endGesture();
  else openMenu(of, button.getBoundingClientRect(), side, button);
}
