import type { Language } from '../scenario/lesson/words';
import type { Catalog } from './catalog';

/** Each in its own language, so that its readers can find it. */
const isLanguage = (code: string): code is Language => code === 'en' || code === 'ja';

/** The first of these tags, such as `ja-JP`, that has a catalog. */
export function chooseLanguage(tags: readonly (string | null)[]): Language {
  return tags.map((tag) => (tag ?? '').toLowerCase().replace(/-.*/, '')).find(isLanguage) ?? 'en';
}

export async function loadCatalog(language: Language): Promise<Catalog> {
  return language === 'ja' ? (await import('./japanese')).japanese : (await import('./catalog')).english;
}
