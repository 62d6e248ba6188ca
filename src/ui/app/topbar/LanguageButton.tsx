import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Language } from '../../../scenario/lesson/words';
import { LANGUAGE_NAMES } from '../../../text/languages';
import { Button } from '../../kit/Button';
import { MenuItem } from '../../kit/Menu';
import { showToast } from '../../kit/overlays/toasts';
import { currentText, setLanguage, useLanguage } from '../../state/text';

const useOtherLanguage = (): Language => (useLanguage() === 'ja' ? 'en' : 'ja');

async function switchTo(language: Language): Promise<void> {
  if (!(await setLanguage(language))) showToast({ message: currentText().shell.top.languageNotLoaded, lasting: true });
}

export function LanguageButton(): ReactNode {
  const other = useOtherLanguage();
  return (
    <Button lang={other} className="mr-1 max-lg:hidden" onClick={() => void switchTo(other)}>
      {LANGUAGE_NAMES[other]}
    </Button>
  );
}

/** For screens with no room for the button. */
export function LanguageItem(): ReactNode {
  const other = useOtherLanguage();
  return <MenuItem icon={Languages} lang={other} label={LANGUAGE_NAMES[other]} onSelect={() => void switchTo(other)} />;
}
