import type { ReactNode } from 'react';
import type { Figures } from '../../analysis/figures';
import { describeBill } from '../../text/explain/bill';
import { useAnalysisText } from './text';

export function BillNote({ runs }: { runs: Figures[] }): ReactNode {
  const t = useAnalysisText();
  return <p className="col-span-full text-xs text-muted">{describeBill(runs, t)}</p>;
}
