import { clsx } from 'clsx';
import { Fragment, type ReactNode } from 'react';
import type { Figures } from '../../../analysis/figures';
import { formatMemory, formatNumber } from '../../../text/format';
import { Section } from '../parts';
import { useAnalysisText } from '../text';

const PARTS = [
  ['used', 'bg-accent'],
  ['requested', 'bg-accent/45'],
  ['paidFor', 'bg-line-strong'],
] as const;

export function UsageBars({ figures }: { figures: Figures }): ReactNode {
  const { usage } = useAnalysisText().analysis.report;
  const formats = {
    cpuMilli: (milli: number): string => usage.cores(formatNumber(milli / 1000)),
    memoryBytes: formatMemory,
  };
  return (
    <Section title={usage.title}>
      {(['cpuMilli', 'memoryBytes'] as const).map((resource) => {
        const amounts = figures[resource];
        const most = Math.max(1, amounts.used, amounts.requested, amounts.paidFor);
        return (
          <Fragment key={resource}>
            <h4 className="mt-1 font-medium">{usage.resources[resource]}</h4>
            <dl className="grid grid-cols-[auto_1fr] items-center gap-x-3 gap-y-1">
              {PARTS.map(([part, tone]) => (
                <Fragment key={part}>
                  <dt className="text-muted">{usage.parts[part]}</dt>
                  <dd className="grid grid-cols-[1fr_5rem] items-center text-right tabular-nums">
                    <span
                      className={clsx('h-3 min-w-0.5 rounded-sm', tone)}
                      style={{ width: `${(100 * amounts[part]) / most}%` }}
                    />
                    {formats[resource](amounts[part])}
                  </dd>
                </Fragment>
              ))}
            </dl>
          </Fragment>
        );
      })}
      <p className="mt-1 text-xs text-muted">
        {figures.prices.mode === 'autopilot' ? usage.helpOnAutopilot : usage.help}
      </p>
    </Section>
  );
}
