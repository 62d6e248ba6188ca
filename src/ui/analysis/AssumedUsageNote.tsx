import type { ReactNode } from 'react';
import type { Figures } from '../../analysis/figures';
import { describeAssumedUsage } from '../../text/explain/analysis';
import { useAnalysisText } from './text';

export function AssumedUsageNote({ runs }: { runs: Figures[] }): ReactNode {
  const text = describeAssumedUsage(runs, useAnalysisText());
  return (
    text && <p className="col-span-full rounded-lg bg-warning-soft px-3 py-2 wrap-anywhere text-warning-ink">{text}</p>
  );
}
