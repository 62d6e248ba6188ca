import { clsx } from 'clsx';
import { useState, type ReactNode } from 'react';
import { meetsGoal } from '../../../analysis/goal';
import { byCost } from '../../../analysis/tune/frontier';
import {
  describeChoice,
  describeStanding,
  formatShown,
  HEADLINE_FIGURES,
  roleOf,
} from '../../../text/explain/analysis';
import { Checkbox } from '../../kit/inputs';
import { useAnalysisText } from '../text';
import { selectPoint, useTune, type TuningResult } from './tune-store';

export function PointTable({ result: { plan, tuning } }: { result: TuningResult }): ReactNode {
  const t = useAnalysisText();
  const { tune, figures } = t.analysis;
  const selected = useTune((state) => state.selected);
  const [onlyTradeOffs, setOnlyTradeOffs] = useState(true);
  const points = tuning.points.filter((point) => !onlyTradeOffs || roleOf(point, tuning) !== 'other').toSorted(byCost);
  const headings = [...HEADLINE_FIGURES.map((name) => figures[name]), tune.columns.goal];
  return (
    <>
      <Checkbox text={tune.onlyTradeOffs} checked={onlyTradeOffs} onChange={setOnlyTradeOffs} />
      <div className="relative min-h-0 overflow-auto max-lg:max-h-96 lg:flex-[1_1_0]">
        <table className="w-full min-w-xl text-right text-xs tabular-nums [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5">
          <thead className="sticky top-0 bg-surface whitespace-nowrap text-muted [&_th]:font-medium">
            <tr>
              <th scope="col" className="text-left">
                {tune.columns.changes}
              </th>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map((point) => (
              <tr key={point.id} className={clsx('border-t', point.id === selected && 'bg-accent-soft')}>
                <th scope="row" className="text-left font-normal">
                  <label className="flex cursor-pointer items-center gap-2">
                    <input
                      type="radio"
                      name="candidate"
                      className="size-4 shrink-0 accent-accent"
                      checked={point.id === selected}
                      onChange={() => selectPoint(point.id)}
                    />
                    <span>
                      {roleOf(point, tuning) !== 'other' && (
                        <b className="font-semibold">{tune.roles[roleOf(point, tuning)]}: </b>
                      )}
                      {describeChoice(point.choice, t)}
                    </span>
                  </label>
                </th>
                {HEADLINE_FIGURES.map((name) => (
                  <td key={name}>{formatShown(point.figures, name, t)}</td>
                ))}
                <td
                  className={clsx(
                    'whitespace-nowrap',
                    meetsGoal(point.figures, plan.goal) ? 'text-good-ink' : 'text-muted',
                  )}
                >
                  {describeStanding(point, plan.goal, t)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
