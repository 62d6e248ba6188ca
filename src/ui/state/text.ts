import { create } from 'zustand';
import type { Language } from '../../scenario/lesson/words';
import type { Catalog } from '../../text/catalog';
import { chooseLanguage, loadCatalog } from '../../text/languages';
import { logError } from './errors';
import { readText, SHARED_AREA, writeText } from './storage';

const LANGUAGE_KEY = 'scalescope.language';
const LANGUAGE_QUERY = 'lang';

/** The first screen loads only the catalog that it shows. */
const useWording = create<{ language: Language; catalog: Catalog | null }>(() => ({ language: 'en', catalog: null }));

function catalogOf({ catalog }: { catalog: Catalog | null }): Catalog {
  if (!catalog) throw new Error('No catalog has been loaded');
  return catalog;
}

/** The catalog for code outside components. */
export const currentText = (): Catalog => catalogOf(useWording.getState());

export const currentLanguage = (): Language => useWording.getState().language;

export const useText = (): Catalog => useWording(catalogOf);

export const useLanguage = (): Language => useWording(({ language }) => language);

/** False if the catalog could not be fetched, and the page stays in its language. */
async function showIn(language: Language): Promise<boolean> {
  const catalog = await loadCatalog(language).catch(logError);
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
