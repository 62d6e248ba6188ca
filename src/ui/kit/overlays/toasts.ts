import { create } from 'zustand';
import type { Change } from '../../../scenario/actions';
import type { Target } from '../../state/targets';

export interface Toast {
  message: string;
  /** Shown as the commands that would do the same. */
  changes?: Change[];
  /** It keeps clear of these. */
  about?: Target[];
  action?: { label: string; run: () => void };
  /** Stays until it is dismissed or replaced. */
  lasting?: boolean;
}

export const useToast = create<{ toast: Toast | null; serial: number }>(() => ({ toast: null, serial: 0 }));

export function showToast(toast: Toast | null): void {
  useToast.setState(({ serial }) => ({ toast, serial: serial + 1 }));
}
