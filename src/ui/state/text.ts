import { create } from 'zustand';
import type { Language } from '../../scenario/lesson/words';
import type { CoreCatalog } from '../../text/english-core';
import { chooseLanguage } from '../../text/languages';
import { logError } from './errors';
import { readText, SHARED_AREA, writeText } from './storage';

const LANGUAGE_KEY = 'scalescope.language';
const LANGUAGE_QUERY = 'lang';

/** The first screen loads only the core of the catalog, in the language that it shows. */
const useWording = create<{ language: Language; catalog: CoreCatalog | null }>(() => ({
  language: 'en',
  catalog: null,
}));

function catalogOf({ catalog }: { catalog: CoreCatalog | null }): CoreCatalog {
  if (!catalog) throw new Error('No catalog has been loaded');
  return catalog;
}

/** The catalog for code outside components. */
export const currentText = (): CoreCatalog => catalogOf(useWording.getState());

export const currentLanguage = (): Language => useWording.getState().language;

export const useText = (): CoreCatalog => useWording(catalogOf);

export const useLanguage = (): Language => useWording(({ language }) => language);

async function loadCore(language: Language): Promise<CoreCatalog> {
  if (language === 'ja') return (await import('../../text/japanese-core')).japaneseCore;
  return (await import('../../text/english-core')).englishCore;
}

/** False if the catalog could not be fetched, and the page stays in its language. */
async function showIn(language: Language): Promise<boolean> {
  const catalog = await loadCore(language).catch(logError);
  if (!catalog) return false;
  document.documentElement.lang = language;
  useWording.setState({ language, catalog });
  return true;
}

/** The address outranks an earlier choice, which outranks the browser's languages. */
export async function showInFirstLanguage(): Promise<boolean> {
  const asked = new URLSearchParams(location.search).get(LANGUAGE_QUERY);
  const chosen = readText(SHARED_AREA, LANGUAGE_KEY);
  return (await showIn(chooseLanguage([asked, chosen, ...navigator.languages]))) || showIn('en');
}

export async function setLanguage(language: Language): Promise<boolean> {
  if (!(await showIn(language))) return false;
  writeText(SHARED_AREA, LANGUAGE_KEY, language);
  // Otherwise a reload would undo the choice.
  const url = new URL(location.href);
  if (url.searchParams.has(LANGUAGE_QUERY)) {
    url.searchParams.set(LANGUAGE_QUERY, language);
    history.replaceState(null, '', url);
  }
  return true;
}
