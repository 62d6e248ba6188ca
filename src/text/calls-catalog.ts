import { callControls as en } from './en/controls-calls';
import { callControls as ja } from './ja/controls-calls';

// Apart from the main catalogs, so that it is loaded only with the inspector's sheets and the forms.

export type CallsText = typeof en;

export const CALLS_TEXT = { en, ja };
