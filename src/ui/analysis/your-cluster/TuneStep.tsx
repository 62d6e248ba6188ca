import type { ReactNode } from 'react';
import { CHANGE_KINDS } from '../../../analysis/tune-all/edits';
import type { Scenario } from '../../../scenario/scenario';
import { describeRejection, describeTotal, describeWarnings } from '../../../text/explain/tune-all';
import { openAsWork } from '../../files/session/open';
import { Button } from '../../kit/Button';
import { Checkbox } from '../../kit/inputs';
import { showClusterFlow } from '../../state/cluster-flow';
import { Section } from '../parts';
import { Warnings } from '../../kit/Warnings';
import { ChangeCard } from './ChangeCard';
import type { StepProps } from './step-props';
import { useTuneAllText } from './text';
import { allowKind, exportTuning, startTuning, useClusterTuning, type TuningResult } from './tuning-store';
import { TuningStatus, useAwaitsFit, useResultNotes } from './TuningStatus';

function Result({ result, scenario, notes }: { result: TuningResult; scenario: Scenario; notes: string[] }): ReactNode {
  const t = useTuneAllText();
  const tuning = result.review.answer;
  const { changes, rejected } = tuning;
  const open = (): void => {
    showClusterFlow(false);
    openAsWork(scenario, () => undefined, result.origin);
  };
  return (
    <>
      <Section
        title={t.page.resultFor(scenario.name)}
        beside={
          changes.length > 0 && (
            <div className="flex flex-wrap gap-2">
              <Button onClick={open}>{t.page.open}</Button>
              <Button variant="primary" onClick={() => exportTuning(result)}>
                {t.page.export}
              </Button>
            </div>
          )
        }
      >
        <p role="status" className="text-base">
          {describeTotal(tuning, t)}
        </p>
        <Warnings texts={[...notes, ...describeWarnings(tuning, t)]} />
        <p className="text-xs text-muted">{t.method}</p>
      </Section>
      {changes.map((change) => (
        <ChangeCard key={change.step} change={change} today={tuning.stressToday} />
      ))}
      {rejected.length > 0 && (
        <Section title={t.leftOut}>
          <ul>
            {rejected.map((rejection) => (
              <li key={rejection.kind}>{describeRejection(rejection, t)}</li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

export function TuneStep(props: StepProps): ReactNode {
  const t = useTuneAllText();
  const { skipped, share, result } = useClusterTuning();
  const awaitsFit = useAwaitsFit(props);
  const notes = useResultNotes(props);
  return (
    <>
      <p className="text-muted">{t.page.help}</p>
      <Section
        title={t.page.mayChange}
        beside={
          <Button
            variant={result ? 'outline' : 'primary'}
            disabled={awaitsFit || share !== null}
            onClick={() => void startTuning(props.scenario)}
          >
            {t.page.start}
          </Button>
        }
      >
        <div className="flex flex-wrap gap-x-5 gap-y-1">
          {CHANGE_KINDS.map((kind) => (
            <Checkbox
              key={kind}
              text={{ label: t.kinds[kind] }}
              checked={!skipped.includes(kind)}
              onChange={(isAllowed) => allowKind(kind, isAllowed)}
            />
          ))}
        </div>
      </Section>
      <TuningStatus />
      {result?.tuned && share === null && <Result result={result} scenario={result.tuned} notes={notes} />}
    </>
  );
}
