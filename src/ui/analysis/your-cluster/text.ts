import { fit as en } from '../../../text/en/fit';
import { fit as ja } from '../../../text/ja/fit';
import { useLanguage } from '../../state/text';

// Apart from the main catalogs, so that it is loaded only with its dialog.

export type FitText = typeof en;

export const useFitText = (): FitText => ({ en, ja })[useLanguage()];
