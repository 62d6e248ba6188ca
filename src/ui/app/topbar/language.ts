import type { Language } from '../../../scenario/lesson/words';
import { showToast } from '../../kit/overlays/toasts';
import { currentText, setLanguage } from '../../state/text';

export const otherLanguage = (language: Language): Language => (language === 'ja' ? 'en' : 'ja');

export function switchLanguage(): void {
  void setLanguage(otherLanguage(currentText().lessons.language)).then((loaded) => {
    if (!loaded) showToast({ message: currentText().shell.top.languageNotLoaded, lasting: true });
  });
}
