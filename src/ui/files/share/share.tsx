import { copyText } from '../../kit/clipboard';
import { onDemand } from '../../kit/on-demand';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { momentOf, pause, play, seek } from '../../state/commands';
import { addressOf } from '../../state/modes';
import { usePlayground } from '../../state/store';
import { presentFragment } from './links';

const ShareDialog = onDemand(async () => (await import('./ShareDialog')).ShareDialog);

/** Copies a link to the current time, and pauses the run while the dialog is open. */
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
