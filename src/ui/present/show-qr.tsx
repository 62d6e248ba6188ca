import { lazy } from 'react';
import { closeDialog, openDialog } from '../overlays/dialogs';
import { presentFragment } from './links';

const QrDialog = lazy(async () => ({ default: (await import('./QrCode')).QrDialog }));

export function showQrCode(): void {
  openDialog(<QrDialog fragment={presentFragment()} onClose={closeDialog} />);
}
