import type { ReactNode } from 'react';
import { create } from 'zustand';

/** One dialog at a time. It gets its subject as props when it opens, so frames never reset what is being typed. */
export const useDialog = create<{ dialog: ReactNode; serial: number }>(() => ({ dialog: null, serial: 0 }));

export function openDialog(dialog: ReactNode): void {
  useDialog.setState(({ serial }) => ({ dialog, serial: serial + 1 }));
}

export const closeDialog = (): void => openDialog(null);
