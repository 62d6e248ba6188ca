import { Copy, Download, Play } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ChallengeResult } from '../../../../scenario/lesson/results';
import { fixTimeOf } from '../../../../scenario/lesson/fix-time';
import { encodeLink } from '../../../../scenario/link';
import type { Scenario } from '../../../../scenario/scenario';
import { open } from '../../../files/session/open';
import { askEngine } from '../../../state/engine';
import { setFolded } from '../../../state/panels';
import { addressOf } from '../../../state/modes';
import { useAuthoring } from './authoring';
import { writeScenario } from '../../../../scenario/write';
import { describeCheck, describeGoal, describeGoalResult } from '../../../../text/explain/lessons';
import { Button } from '../../../kit/Button';
import { ChipButton } from '../../../kit/Chip';
import { Dialog, DialogBody, DialogFooter } from '../../../kit/Dialog';
import { copyText } from '../../../kit/clipboard';
import { download } from '../../../kit/download';
import { CopyField } from '../../../kit/inputs';
import { closeDialog } from '../../../kit/overlays/dialogs';
import { latestScenario, momentOf, pause } from '../../../state/commands';
import { usePlayground } from '../../../state/store';
import { useFullText } from '../../../state/full-text';
import { Callout, Verdict } from '../GuideFrame';
import { blankDraft, type Draft, type DraftErrors } from './draft';
import { keepAuthorDraft, readAuthorDraft } from './draft-store';
import { ChallengeFields, NoteFields, Typed } from './fields';
import { publish, type Published, type Runner } from './publish';

const RUNNER: Runner = {
  withSetupInPlace: (...args) => askEngine((engine) => engine.withSetupInPlace(...args)),
  gradeChallenge: (...args) => askEngine((engine) => engine.gradeChallenge(...args)),
  gradeLesson: (run) => askEngine((engine) => engine.gradeLesson(run)),
};

const startOf = (scenario: Scenario): number => (scenario.challenge?.onCall ? fixTimeOf(scenario) : 0);

function preview(scenario: Scenario): void {
  open({ scenario, time: startOf(scenario), afterwards: () => useAuthoring.setState({ mode: 'previewing' }) });
}

function TrialRun({
  title,
  result,
  warning,
}: {
  title: string;
  result: ChallengeResult;
  warning: string | false;
}): ReactNode {
  const t = useFullText();
  return (
    <Callout tone={warning ? 'warning' : 'plain'} title={title}>
      <ul className="flex flex-col gap-1">
        {result.goals.map((each, index) => (
          <Verdict key={index} holds={each.holds}>
            {describeGoal(each.goal, t)} ({describeGoalResult(each, t)})
          </Verdict>
        ))}
        {result.violations.map((violation) => (
          <Verdict key={violation} holds={false}>
            {t.lessons.challenge.violations[violation]}
          </Verdict>
        ))}
      </ul>
      {warning && <p className="font-medium text-warning-ink">{warning}</p>}
    </Callout>
  );
}

function Link({ published, onBack }: { published: Published; onBack: () => void }): ReactNode {
  const t = useFullText();
  const { author: text, lesson } = t.lessons;
  const { scenario, untouched, solved, failing = [] } = published;
  const url = addressOf(encodeLink({ scenario, time: startOf(scenario) }));
  const [copied, setCopied] = useState(false);
  return (
    <>
      <DialogBody>
        <CopyField text={text.link} autoFocus value={url} />
        {untouched && (
          <TrialRun title={text.untouched} result={untouched} warning={untouched.passed && text.alreadyMet} />
        )}
        {solved && <TrialRun title={text.withSolution} result={solved} warning={!solved.passed && text.notSolved} />}
        {failing.length > 0 && (
          <Callout tone="warning" title={text.failing}>
            <ul className="flex flex-col gap-1">
              {failing.map((result, index) => (
                <Verdict key={index} holds={false}>
                  {text.inStep(result.step, describeCheck(result, t))}
                </Verdict>
              ))}
            </ul>
          </Callout>
        )}
      </DialogBody>
      <DialogFooter>
        <Button onClick={onBack}>{lesson.back}</Button>
        <p role="status" className="mr-auto font-medium text-good-ink">
          {copied && text.copied}
        </p>
        <Button
          icon={Download}
          onClick={() =>
            download(
              new Blob([writeScenario(scenario)], { type: 'application/yaml' }),
              `-${scenario.lesson ? 'lesson' : 'challenge'}.yaml`,
            )
          }
        >
          {text.download}
        </Button>
        <Button icon={Play} onClick={() => preview(scenario)}>
          {text.preview}
        </Button>
        <Button variant="primary" icon={Copy} onClick={() => void copyText(url).then(setCopied)}>
          {text.copy}
        </Button>
      </DialogFooter>
    </>
  );
}

function startingDraft(): Draft {
  const playground = usePlayground.getState();
  return readAuthorDraft() ?? blankDraft(momentOf(playground), playground.scenario.duration);
}

function Form({
  toLastNote,
  onPublished,
}: {
  toLastNote?: boolean;
  onPublished: (published: Published) => void;
}): ReactNode {
  const t = useFullText();
  const { author: text } = t.lessons;
  const [draft, setDraft] = useState(startingDraft);
  const [errors, setErrors] = useState<DraftErrors>({});
  const [working, setWorking] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [errors]);
  useEffect(() => {
    if (toLastNote) [...(form.current?.querySelectorAll<HTMLElement>('[data-note] textarea') ?? [])].at(-1)?.focus();
  }, [toLastNote]);
  function record(): void {
    keepAuthorDraft(draft);
    useAuthoring.setState({ mode: 'recording' });
    setFolded('side', false);
    closeDialog();
  }
  function onChange(change: Partial<Draft>): void {
    setDraft({ ...draft, ...change });
    keepAuthorDraft({ ...draft, ...change });
  }
  async function submit(): Promise<void> {
    setWorking(true);
    const outcome = await publish(latestScenario(usePlayground.getState()), draft, RUNNER, t);
    setWorking(false);
    if ('errors' in outcome) setErrors(outcome.errors);
    else onPublished(outcome);
  }
  const fields = { draft, errors, onChange };
  return (
    <form
      ref={form}
      noValidate
      className="flex min-h-0 flex-col"
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <DialogBody>
        <div role="group" aria-label={text.kind} className="flex gap-1.5">
          {(['lesson', 'challenge'] as const).map((kind) => (
            <ChipButton key={kind} aria-pressed={draft.kind === kind} onClick={() => onChange({ kind })}>
              {text.kinds[kind]}
            </ChipButton>
          ))}
        </div>
        <Typed text={text.name} value={draft.title} error={errors.title} onChange={(title) => onChange({ title })} />
        <Typed
          rows={2}
          text={text.intro}
          value={draft.intro}
          error={errors.intro}
          onChange={(intro) => onChange({ intro })}
        />
        {draft.kind === 'challenge' && <ChallengeFields {...fields} />}
        <NoteFields {...fields} />
      </DialogBody>
      <DialogFooter>
        <Button icon={Play} onClick={record}>
          {text.record}
        </Button>
        <Button type="submit" variant="primary">
          {working ? text.working : text.create}
        </Button>
      </DialogFooter>
    </form>
  );
}

export function AuthorDialog({ toLastNote }: { toLastNote?: boolean }): ReactNode {
  const { author: text } = useFullText().lessons;
  const [published, setPublished] = useState<Published | null>(null);
  useEffect(pause, []);
  return (
    <Dialog wide title={text.title} description={text.help} onClose={closeDialog}>
      {published ? (
        <Link published={published} onBack={() => setPublished(null)} />
      ) : (
        <Form toLastNote={toLastNote} onPublished={setPublished} />
      )}
    </Dialog>
  );
}
