import { room as en } from './en/room';
import { room as ja } from './ja/room';

// Apart from the main catalogs, so that it is loaded only with its dialogs.

export type RoomText = typeof en;

export const ROOM_TEXT = { en, ja };
