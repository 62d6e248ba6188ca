import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Stress, StressTest } from '../../../analysis/tune-all/stress';
import type { RankedChange, Risk } from '../../../analysis/tune-all/tune-all';
import { describeEdits, describeSaving, describeTest, titleOfChange } from '../../../text/explain/tune-all';
import { Section } from '../parts';
import { useTuneAllText } from './text';

const RISK_LOOKS: Record<Risk, string> = {
  low: 'border text-muted',
  medium: 'bg-warning-soft text-warning-ink',
  high: 'bg-danger-soft text-danger-ink',
};

export function ChangeCard({ change, today }: { change: RankedChange; today: Stress }): ReactNode {
  const t = useTuneAllText();
  const { stress, risk, step } = change;
  return (
    <Section
      title={titleOfChange(change, t)}
      beside={
        <p className="flex flex-wrap items-center gap-x-3 tabular-nums">
          <b>{describeSaving(change, t)}</b>
          <span className={clsx('rounded-full px-2 py-0.5 text-xs', RISK_LOOKS[risk])}>{t.risks[risk]}</span>
          <span className="text-xs text-muted">{t.step(step)}</span>
        </p>
      }
    >
      <div className="grid items-start gap-x-6 gap-y-2 wrap-anywhere md:grid-cols-2">
        <ul>
          {describeEdits(change, t).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <dl className="grid grid-cols-[max-content_1fr] gap-x-3 gap-y-0.5 text-xs">
          {(Object.keys(stress) as StressTest[]).map((test) => (
            <div key={test} className="contents">
              <dt className="text-muted">{t.tests[test]}</dt>
              <dd className={clsx(stress[test]?.failedApps.length && 'text-danger-ink')}>
                {describeTest(test, stress, today, t)}
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </Section>
  );
}
