import type { Language } from '../../scenario/lesson/words';
import { withAnalysis, type AnalysisCatalog } from '../../text/analysis-catalog';
import type { Catalog } from '../../text/catalog';
import { currentLanguage, currentText, useLanguage, useText } from '../state/text';

const extended: Partial<Record<Language, AnalysisCatalog>> = {};

const extend = (catalog: Catalog, language: Language): AnalysisCatalog =>
  (extended[language] ??= withAnalysis(catalog, language));

export const currentAnalysisText = (): AnalysisCatalog => extend(currentText(), currentLanguage());

export const useAnalysisText = (): AnalysisCatalog => extend(useText(), useLanguage());
