import type { CaEvidence } from '../../engine/ca/evidence';
import type { Finding } from '../../engine/history/decision';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';

export function explainCa(finding: Finding<CaEvidence>, _t: Catalog): Explanation {
  return { title: finding.reason, sentence: finding.reason };
}
