import { classControls as en } from './en/controls-classes';
import { classControls as ja } from './ja/controls-classes';

// Apart from the main catalogs, so that it is loaded only with the sheet and the forms of classes and buffers.

export const CLASS_TEXT = { en, ja };
