import type { ReactNode } from 'react';
import { clsx } from 'clsx';
import type { Comparison } from '../../../analysis/compare';
import { describeDifference, formatFigure } from '../../../text/explain/analysis';
import { outcomeRows } from '../../../text/explain/outcome-rows';
import { Button } from '../../kit/Button';
import { Section } from '../parts';
import { useAnalysisText } from '../text';
import { exportSide, openSide, SideName, SIDES } from './sides';

const TONES = { same: 'text-muted', better: 'font-medium text-good-ink', worse: 'font-medium text-danger-ink' };

export function OutcomeTable({ comparison }: { comparison: Comparison }): ReactNode {
  const t = useAnalysisText();
  const { compare, figures } = t.analysis;
  return (
    <Section title={compare.outcome}>
      <table className="w-full text-right tabular-nums max-sm:text-xs [&_:is(td,th)]:py-[3px] [&_:is(td,th):not(:first-child)]:pl-2">
        <thead>
          <tr>
            <th scope="col" className="text-left font-normal text-muted">
              {compare.figure}
            </th>
            {SIDES.map((side) => (
              <th key={side} scope="col">
                <SideName side={side} />
              </th>
            ))}
            <th scope="col" className="font-medium">
              {compare.difference}
            </th>
          </tr>
        </thead>
        <tbody>
          {outcomeRows(comparison, t).map(({ name, app, label, values }) => {
            const { text, verdict } = describeDifference(name, values.baseline, values.current, t);
            return (
              <tr
                key={`${name}/${app}`}
                data-figure={app === null ? name : `${name}/${app}`}
                className={clsx(app === null && 'border-t')}
              >
                <th
                  scope="row"
                  className={clsx('text-left font-normal', app !== null && 'pl-3 wrap-anywhere text-muted')}
                >
                  {app !== null && <span className="sr-only">{figures[name]}: </span>}
                  {label}
                </th>
                {SIDES.map((side) => (
                  <td key={side} className="whitespace-nowrap">
                    {formatFigure(name, values[side], t)}
                  </td>
                ))}
                <td className={TONES[verdict]}>
                  {text}
                  {verdict !== 'same' && <span className="sr-only">, {compare[verdict]}</span>}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <div className="mt-auto flex flex-wrap gap-x-5 gap-y-2 pt-1">
        {SIDES.map((side) => (
          <div key={side} className="flex items-center gap-1.5">
            <span className="mr-0.5 text-xs text-muted">{compare.sides[side]}</span>
            <Button
              size="small"
              aria-label={compare.openSide(compare.sides[side])}
              onClick={() => openSide(comparison, side)}
            >
              {compare.open}
            </Button>
            <Button
              size="small"
              aria-label={compare.exportSide(compare.sides[side])}
              onClick={() => exportSide(comparison, side)}
            >
              {compare.export}
            </Button>
          </div>
        ))}
      </div>
    </Section>
  );
}
