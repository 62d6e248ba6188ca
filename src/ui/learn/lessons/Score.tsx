import { useEffect, useState, type ReactNode } from 'react';
import type { ChallengeResult } from '../../../scenario/lesson/results';
import { withSolution } from '../../../scenario/lesson/script';
import type { Scenario } from '../../../scenario/scenario';
import { formatSeriesValue } from '../../../text/explain/lessons';
import { formatNumber } from '../../../text/format';
import { askEngine } from '../../state/engine';
import { useFullText } from '../../state/full-text';
import { loadIssued } from './issued';

type Figures = ChallengeResult['score'];

async function scoreOf(run: Scenario): Promise<Figures | undefined> {
  const { challenge } = run;
  return challenge && (await askEngine((engine) => engine.gradeChallenge(run, challenge)))?.score;
}

async function yardsticks(): Promise<{ nothing?: Figures; solution?: Figures }> {
  const issued = await loadIssued();
  return {
    nothing: await scoreOf(issued),
    solution: issued.challenge?.solution && (await scoreOf(withSolution(issued))),
  };
}

/** An incident's outcome, between doing nothing and the worked solution. */
export function Score({ score, hasSolution }: { score: Figures; hasSolution: boolean }): ReactNode {
  const { onCall: text } = useFullText().lessons.challenge;
  const [others, setOthers] = useState<Awaited<ReturnType<typeof yardsticks>>>({});
  useEffect(() => void yardsticks().then(setOthers), []);
  const scores = { you: score, ...others };
  return (
    <table className="text-right text-sm tabular-nums">
      <thead className="text-xs text-muted">
        <tr>
          <td />
          <th className="font-medium">{text.lost}</th>
          <th className="font-medium">{text.cost}</th>
        </tr>
      </thead>
      <tbody className="*:first:font-semibold">
        {/* Each row is there before its figures, so that nothing below it is pushed out of sight. */}
        {(['you', 'nothing', 'solution'] as const).map(
          (who) =>
            (who !== 'solution' || hasSolution) && (
              <tr key={who}>
                <th className="text-left font-[inherit]">{text.who[who]}</th>
                <td>{scores[who] ? formatNumber(scores[who].requestsLost) : '…'}</td>
                <td>{scores[who] ? formatSeriesValue('cost', scores[who].cost) : '…'}</td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}
