import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useText } from '../state/text';
import { loadAnalysis } from './load-analysis';

export function AnalysisButton(): ReactNode {
  const { button } = useText().analysis;
  return (
    <Button className="mr-1 max-xl:px-0" onClick={() => void loadAnalysis()}>
      <GitCompareArrows aria-hidden className="size-4 xl:hidden" />
      <span className="max-xl:sr-only">{button}</span>
    </Button>
  );
}
