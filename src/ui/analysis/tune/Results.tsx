import { clsx } from 'clsx';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Tuning } from '../../../analysis/tune/search';
import { describeAssumption, describeSearch, describeVerdict } from '../../../text/explain/analysis';
import { ChipButton } from '../../kit/Chip';
import { usePlayground } from '../../state/store';
import { CARD } from '../parts';
import { useAnalysisText } from '../text';
import { PointCard } from './PointCard';
import { PointTable } from './PointTable';
import { TradeOffPlot } from './TradeOffPlot';
import { useTune, type TuningResult } from './tune-store';

function Assumptions({ tuning: { assumptions, recommended } }: { tuning: Tuning }): ReactNode {
  const t = useAnalysisText();
  const text = t.analysis.tune.assumptions;
  const fragile = assumptions.filter(({ breaksAt }) => breaksAt.length > 0).length;
  return (
    <details className={clsx(CARD, 'py-2.5')}>
      <summary>
        <span className="mr-2 font-semibold">{text.title}</span>
        <span className={fragile > 0 ? 'text-warning-ink' : 'text-muted'}>
          {text.summary(fragile, assumptions.length)}
        </span>
      </summary>
      <p className="mt-2 text-muted">
        {text.help} {recommended !== null && text.tested}
      </p>
      <ul className="my-2 list-disc pl-5">
        {assumptions.map((assumption) => (
          <li key={assumption.name} className={clsx(assumption.breaksAt.length > 0 && 'font-medium text-warning-ink')}>
            {describeAssumption(assumption, t)}
          </li>
        ))}
      </ul>
      <p className="text-muted">{text.behavior}</p>
    </details>
  );
}

export function Results({ result }: { result: TuningResult }): ReactNode {
  const t = useAnalysisText();
  const { views, stale, fromStart } = t.analysis.tune;
  const { plan, tuning, source } = result;
  const isStale = usePlayground(({ scenario }) => scenario !== source);
  const point = useTune(({ selected }) => tuning.points.find(({ id }) => id === selected));
  const [view, setView] = useState<'plot' | 'table'>('plot');
  const hasOwnSettings = plan.study.scenario.timeline.length < source.timeline.length;
  const isMet = tuning.recommended !== null && tuning.unmeasured.length === 0;
  const Icon = isMet ? CircleCheck : TriangleAlert;
  return (
    <>
      <div className={clsx(CARD, 'flex flex-1 flex-col gap-2 lg:min-h-72')}>
        <div className="flex flex-wrap items-start gap-x-2.5 gap-y-2">
          <Icon aria-hidden className={clsx('size-5 shrink-0', isMet ? 'text-good' : 'text-warning')} />
          <div role="status" className="min-w-52 flex-1">
            <h3 className="text-base font-semibold">{describeVerdict(tuning, plan.goal, t)}</h3>
            <p className="text-muted">{describeSearch(tuning, plan, t)}</p>
            {hasOwnSettings && <p className="text-xs text-muted">{fromStart}</p>}
            {isStale && <p className="text-xs text-warning-ink">{stale}</p>}
          </div>
          <div role="group" aria-label={views.label} className="flex gap-1">
            {(['plot', 'table'] as const).map((each) => (
              <ChipButton key={each} aria-pressed={view === each} onClick={() => setView(each)}>
                {views[each]}
              </ChipButton>
            ))}
          </div>
        </div>
        {view === 'plot' ? <TradeOffPlot result={result} /> : <PointTable result={result} />}
      </div>
      {point && <PointCard point={point} result={result} />}
      <Assumptions tuning={tuning} />
    </>
  );
}
