import type { Words } from './fields';

export type Language = 'en' | 'ja';

/** In the reader's language if the author wrote it, and else in the other. */
export function wordsIn(words: Words, language: Language): string {
  return typeof words === 'string' ? words : (words[language] ?? words.en ?? words.ja ?? '');
}
