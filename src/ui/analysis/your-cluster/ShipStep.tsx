import { Copy, Download, Link } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { encodeReview, isSameAnswer } from '../../../analysis/tune-all/review';
import { writeScenario } from '../../../scenario/write';
import { markdownOf, REPORT_FILES, reportOf } from '../../../text/explain/review';
import { describeTotal } from '../../../text/explain/tune-all';
import { Button } from '../../kit/Button';
import { copyText } from '../../kit/clipboard';
import { saveFile } from '../../kit/download';
import { addressOf } from '../../state/modes';
import { CARD } from '../parts';
import { Warnings } from '../../kit/Warnings';
import { ReportPage } from './ReportPage';
import type { StepProps } from './step-props';
import { useTuneAllText } from './text';
import { checkReport, exportTuning, readToday, useClusterTuning, type TuningResult } from './tuning-store';
import { TuningStatus, useResultNotes } from './TuningStatus';

/** Says whether the figures of a report that came by link hold. */
function Verdict({ result: { claim, review, tuned } }: { result: TuningResult }): ReactNode {
  const t = useTuneAllText();
  const isRunning = useClusterTuning(({ share }) => share !== null);
  if (!claim) return null;
  if (tuned && !isSameAnswer(claim, review.answer))
    return <Warnings texts={[t.ship.differs(describeTotal(claim, t))]} />;
  return (
    <div className={`${CARD} flex flex-wrap items-center justify-between gap-2`}>
      <p role="status">{tuned ? t.ship.same : t.ship.unchecked}</p>
      {!tuned && !isRunning && (
        <Button variant="primary" onClick={() => void checkReport()}>
          {t.ship.check}
        </Button>
      )}
    </div>
  );
}

export function ShipStep(props: StepProps): ReactNode {
  const t = useTuneAllText();
  const { result } = useClusterTuning();
  const notes = useResultNotes(props);
  const [said, setSaid] = useState('');
  const report = useMemo(() => result && reportOf(result.review, t), [result, t]);
  if (!result || !report)
    return (
      <>
        <p className={CARD}>{t.ship.needsResult}</p>
        <TuningStatus />
      </>
    );
  const { review, today, tuned } = result;
  const link = (): string => addressOf(encodeReview(review, today));
  const markdown = (): string => markdownOf(report, link(), t);
  const copy = async (text: string, done: string): Promise<void> =>
    setSaid((await copyText(text)) ? done : t.ship.notCopied);
  const save = (text: string, file: string): void =>
    saveFile(new Blob([text], { type: 'application/octet-stream' }), file);
  const saveToday = async (): Promise<void> => {
    const run = await readToday(result);
    if (run) save(writeScenario(run), REPORT_FILES.today);
  };
  return (
    <>
      <Verdict result={result} />
      <TuningStatus />
      <Warnings texts={notes} />
      <div className="flex flex-wrap items-center gap-2">
        {tuned && review.answer.changes.length > 0 && (
          <Button variant="primary" onClick={() => exportTuning(result)}>
            {t.page.export}
          </Button>
        )}
        <Button icon={Link} onClick={() => void copy(link(), t.ship.linkCopied)}>
          {t.ship.copyLink}
        </Button>
        <Button icon={Copy} onClick={() => void copy(markdown(), t.ship.markdownCopied)}>
          {t.ship.copyMarkdown}
        </Button>
        <Button icon={Download} onClick={() => save(`${markdown()}\n`, REPORT_FILES.report)}>
          {REPORT_FILES.report}
        </Button>
        <Button icon={Download} onClick={() => void saveToday()}>
          {REPORT_FILES.today}
        </Button>
        <p aria-live="polite" className="text-xs text-muted">
          {said || t.ship.help}
        </p>
      </div>
      <ReportPage {...report} />
    </>
  );
}
