import type { Figures } from '../../analysis/figures';
import { BASE_REGION } from '../../gke/zones';
import type { AnalysisCatalog } from '../analysis-catalog';

/** Whose prices the costs of these runs are in, and what they leave out. */
export function describeBill(runs: Figures[], t: AnalysisCatalog): string {
  const words = t.analysis.report.bill;
  const sentences = runs.flatMap(({ prices: { mode, region, unpriced } }) => [
    words[mode](region),
    ...(mode === 'autopilot' && region !== BASE_REGION && !unpriced.includes('Autopilot') ? [words.estimated] : []),
    ...(unpriced.length > 0 ? [words.unpriced(unpriced, region)] : []),
  ]);
  return t.common.sentences([...new Set(sentences), words.leftOut]);
}
