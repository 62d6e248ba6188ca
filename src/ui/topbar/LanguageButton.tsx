import type { ReactNode } from 'react';
import { LANGUAGE_NAMES } from '../../text/languages';
import { Button } from '../kit/Button';
import { showToast } from '../overlays/toasts';
import { setLanguage, useLanguage, useText } from '../text';

export function LanguageButton(): ReactNode {
  const { top } = useText().shell;
  const other = useLanguage() === 'ja' ? 'en' : 'ja';
  async function switchLanguage(): Promise<void> {
    if (!(await setLanguage(other))) showToast({ message: top.languageNotLoaded, lasting: true });
  }
  return (
    <Button lang={other} className="mr-1" onClick={() => void switchLanguage()}>
      {LANGUAGE_NAMES[other]}
    </Button>
  );
}
