import { onDemand } from '../../kit/on-demand';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { presentFragment } from './links';

const QrDialog = onDemand(async () => (await import('./QrCode')).QrDialog);

export function showQrCode(): void {
  openDialog(<QrDialog fragment={presentFragment()} onClose={closeDialog} />);
}
