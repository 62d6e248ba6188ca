import type { Subject } from '../../engine/history/decision';
import { closeDialog } from '../kit/overlays/dialogs';
import { seek, select, showSideTab, zoom } from '../state/commands';

/** Closes the dialog and shows the run paused at that second, with the subject explained. */
export function showMoment(time: number, subject: Subject): void {
  closeDialog();
  zoom(null);
  seek(time);
  select(subject);
  showSideTab('inspect');
}
