import { onDemand } from '../on-demand';
import { closeDialog, openDialog } from '../overlays/dialogs';
import { presentFragment } from '../present/links';
import { addressOf } from '../present/modes';
import { momentOf, pause, play, seek } from '../store/commands';
import { usePlayground } from '../store/store';
import { copyText } from './clipboard';

const ShareDialog = onDemand(async () => (await import('./ShareDialog')).ShareDialog);

/** Copies a link to the moment on screen, and holds the run there while the dialog is open. */
export function share(): void {
  const state = usePlayground.getState();
  const time = momentOf(state);
  const url = addressOf(presentFragment());
  pause();
  seek(time);
  const close = (): void => {
    closeDialog();
    if (state.playing) play();
  };
  openDialog(<ShareDialog url={url} time={time} copying={copyText(url)} onClose={close} />);
}
