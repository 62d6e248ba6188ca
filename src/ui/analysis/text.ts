import type { Language } from '../../scenario/lesson/words';
import { withAnalysis, type AnalysisCatalog } from '../../text/analysis-catalog';
import type { Catalog } from '../../text/catalog';
import { currentFullText, useFullText } from '../state/full-text';
import { currentLanguage, useLanguage } from '../state/text';

const extended: Partial<Record<Language, AnalysisCatalog>> = {};

const extend = (catalog: Catalog, language: Language): AnalysisCatalog =>
  (extended[language] ??= withAnalysis(catalog, language));

export const currentAnalysisText = (): AnalysisCatalog => extend(currentFullText(), currentLanguage());

export const useAnalysisText = (): AnalysisCatalog => extend(useFullText(), useLanguage());
