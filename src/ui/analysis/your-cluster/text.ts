import { fit as en } from '../../../text/en/fit';
import { tuneAll as tuneAllEn } from '../../../text/en/tune-all';
import type { TuneAllText } from '../../../text/explain/tune-all';
import { fit as ja } from '../../../text/ja/fit';
import { tuneAll as tuneAllJa } from '../../../text/ja/tune-all';
import { useLanguage } from '../../state/text';

// Apart from the main catalogs, so that it is loaded only with its dialog.

export type FitText = typeof en;

export const useFitText = (): FitText => ({ en, ja })[useLanguage()];

export const useTuneAllText = (): TuneAllText => ({ en: tuneAllEn, ja: tuneAllJa })[useLanguage()];
