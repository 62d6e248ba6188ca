import type { Figures } from '../../analysis/figures';
import { BASE_REGION } from '../../gke/zones';
import type { AnalysisCatalog } from '../analysis-catalog';

/** Whose prices a cost is in, and what it leaves out. */
export function describeBill({ prices: { mode, region, unpriced } }: Figures, t: AnalysisCatalog): string {
  const words = t.analysis.report.bill;
  const isEstimated = mode === 'autopilot' && region !== BASE_REGION && !unpriced.includes('Autopilot');
  return t.common.sentences([
    words[mode](region),
    ...(isEstimated ? [words.estimated] : []),
    ...(unpriced.length > 0 ? [words.unpriced(unpriced, region)] : []),
    words.leftOut,
  ]);
}
