import type { Catalog } from './catalog';
import { details } from './ja/details';
import { japaneseCore } from './japanese-core';

export const japanese: Catalog = { ...japaneseCore, ...details };
