import type { Figures } from '../../analysis/figures';
import { A4_ON_DEMAND } from '../../gke/prices';
import { BASE_REGION } from '../../gke/zones';
import type { AnalysisCatalog } from '../analysis-catalog';

/** Whose prices the costs of these runs are in, and what they leave out. */
export function describeBill(runs: Figures[], t: AnalysisCatalog): string {
  const words = t.analysis.report.bill;
  const sentences = runs.flatMap(({ prices: { mode, region, unpriced } }) => {
    const regional = unpriced.filter((name) => name !== A4_ON_DEMAND);
    return [
      words[mode](region),
      ...(mode === 'autopilot' && region !== BASE_REGION && !unpriced.includes('Autopilot') ? [words.estimated] : []),
      ...(regional.length > 0 ? [words.unpriced(regional, region)] : []),
      ...(unpriced.includes(A4_ON_DEMAND) ? [words.a4] : []),
    ];
  });
  return t.common.sentences([...new Set(sentences), words.leftOut]);
}
