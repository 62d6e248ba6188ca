import { useMemo, type ReactNode } from 'react';
import { CHANGE_KINDS } from '../../../analysis/tune-all/edits';
import type { ClusterTuning } from '../../../analysis/tune-all/tune-all';
import { describeRejection, describeTotal, describeWarnings } from '../../../text/explain/tune-all';
import { openExport } from '../../files/export/open';
import { openAsWork } from '../../files/session/open';
import { Button } from '../../kit/Button';
import { Checkbox } from '../../kit/inputs';
import { showClusterFlow } from '../../state/cluster-flow';
import { Progress } from '../JobStatus';
import { CARD, Section } from '../parts';
import { ChangeCard } from './ChangeCard';
import { useFlow } from './flow-store';
import type { StepProps } from './step-props';
import { useTuneAllText } from './text';
import { allowKind, questionOf, startTuning, stopTuning, useClusterTuning } from './tuning-store';

function Result({ tuning, notes }: { tuning: ClusterTuning; notes: string[] }): ReactNode {
  const t = useTuneAllText();
  const { scenario, config, changes, rejected } = tuning;
  const open = (): void => {
    showClusterFlow(false);
    openAsWork(scenario, () => undefined);
  };
  return (
    <>
      <Section
        title={t.page.resultFor(scenario.name)}
        beside={
          changes.length > 0 && (
            <div className="flex flex-wrap gap-2">
              <Button onClick={open}>{t.page.open}</Button>
              <Button variant="primary" onClick={() => openExport(config)}>
                {t.page.export}
              </Button>
            </div>
          )
        }
      >
        <p role="status" className="text-base">
          {describeTotal(tuning, t)}
        </p>
        {[...notes, ...describeWarnings(tuning, t)].map((note) => (
          <p key={note} className="rounded-lg bg-warning-soft px-3 py-2 wrap-anywhere text-warning-ink">
            {note}
          </p>
        ))}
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

export function TuneStep({ scenario, outcome }: StepProps): ReactNode {
  const t = useTuneAllText();
  const { skipped, share, error, result, isSaved } = useClusterTuning();
  const awaitsFit = useFlow(({ files }) => files.length > 0) && !outcome;
  const question = useMemo(() => questionOf(scenario, skipped), [scenario, skipped]);
  const notes = [...(result?.question === question ? [] : [t.page.stale]), ...(isSaved ? [] : [t.page.notSaved])];
  return (
    <>
      <p className="text-muted">{t.page.help}</p>
      <Section
        title={t.page.mayChange}
        beside={
          <Button
            variant={result ? 'outline' : 'primary'}
            disabled={awaitsFit || share !== null}
            onClick={() => void startTuning(scenario)}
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
      {share !== null && <Progress label={t.page.running} share={share} onCancel={stopTuning} />}
      {error !== null && (
        <p role="alert" className={CARD}>
          {t.page.failed(error)}
        </p>
      )}
      {result && share === null && <Result tuning={result.tuning} notes={notes} />}
    </>
  );
}
