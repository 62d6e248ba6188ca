import type { Language } from '../../scenario/lesson/words';
import type { Catalog } from '../../text/catalog';
import { details as en } from '../../text/en/details';
import type { CoreCatalog } from '../../text/english-core';
import { details as ja } from '../../text/ja/details';
import { currentLanguage, currentText, useLanguage, useText } from './text';

// The whole catalog. It is large, so only code that is loaded on demand imports this.

const DETAILS = { en, ja };
const catalogs: Partial<Record<Language, Catalog>> = {};

const withDetails = (core: CoreCatalog, language: Language): Catalog =>
  (catalogs[language] ??= { ...core, ...DETAILS[language] });

export const currentFullText = (): Catalog => withDetails(currentText(), currentLanguage());

export const useFullText = (): Catalog => withDetails(useText(), useLanguage());
