import type { Language } from '../scenario/lesson/words';
import type { Catalog } from './catalog';
import { compare } from './en/analysis-compare';
import { report } from './en/analysis-report';
import { tune } from './en/analysis-tune';
import { compare as compareInJapanese } from './ja/analysis-compare';
import { report as reportInJapanese } from './ja/analysis-report';
import { tune as tuneInJapanese } from './ja/analysis-tune';

const SECTIONS = {
  en: { report, compare, tune },
  ja: { report: reportInJapanese, compare: compareInJapanese, tune: tuneInJapanese },
};

/** With the texts of the report, Compare and Tune, which the page loads along with those. */
export type AnalysisCatalog = Omit<Catalog, 'analysis'> & { analysis: Catalog['analysis'] & typeof SECTIONS.en };

export const withAnalysis = (catalog: Catalog, language: Language): AnalysisCatalog => ({
  ...catalog,
  analysis: { ...catalog.analysis, ...SECTIONS[language] },
});
