import type { Language } from '../scenario/lesson/words';
import { menus as en } from './en/gestures-menus';
import { menus as ja } from './ja/gestures-menus';

/** The texts of the graph's menus and the palette, which the page loads along with those. */
export type MenuCatalog = typeof en;

export const MENU_CATALOGS: Record<Language, MenuCatalog> = { en, ja };
