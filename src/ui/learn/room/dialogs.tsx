import { lazy } from 'react';
import { openDialog } from '../../kit/overlays/dialogs';

const HandInDialog = lazy(async () => ({ default: (await import('./HandInDialog')).HandInDialog }));
const RoomDialog = lazy(async () => ({ default: (await import('./RoomDialog')).RoomDialog }));

export const showHandIn = (): void => openDialog(<HandInDialog />);

/** With a learner's link, adds that to what was pasted before. */
export const showRoom = (link?: string): void => openDialog(<RoomDialog link={link} />);
