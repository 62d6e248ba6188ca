import type { ReactNode } from 'react';
import { fitFigures, fitRemarks } from '../../../text/explain/fit';
import { CARD, Section } from '../parts';
import { FitPlot } from './FitPlot';
import type { StepProps } from './step-props';
import { useFitText } from './text';

export function FitStep({ outcome }: StepProps): ReactNode {
  const t = useFitText();
  const unmeasured = outcome?.fit?.unmeasured ?? [];
  return (
    <div className="grid gap-3 md:grid-cols-2 xl:grid-cols-3">
      {outcome?.fit?.apps.map((fit) => (
        <Section key={fit.app} title={fit.app}>
          <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
            {fitFigures(fit, t).map(({ label, value, range }) => (
              <div key={label} className="contents">
                <dt className="text-muted">{label}</dt>
                <dd className="tabular-nums">
                  <b className="mr-1 font-semibold">{value}</b>{' '}
                  <span className="text-xs whitespace-nowrap text-muted">{range}</span>
                </dd>
              </div>
            ))}
          </dl>
          {fit.doubt && <p className="rounded-lg bg-sunken p-2">{t.doubts[fit.doubt]}</p>}
          {fit.plot.length > 0 && <FitPlot fit={fit} />}
          <p className="text-xs text-muted">{fitRemarks(fit, t).join(' ')}</p>
        </Section>
      ))}
      {unmeasured.length > 0 && <p className={`${CARD} col-span-full`}>{t.unmeasured(unmeasured)}</p>}
    </div>
  );
}
