import type { Language } from '../scenario/lesson/words';
import { english, type Catalog } from '../text/catalog';

/** The catalog for code outside components. */
export const currentText = (): Catalog => english;

export const useLanguage = (): Language => 'en';

export const useText = (): Catalog => currentText();
