import { CALLS_TEXT, type CallsText } from '../../../text/calls-catalog';
import { useLanguage } from '../../state/text';

export const useCallsText = (): CallsText => CALLS_TEXT[useLanguage()];
