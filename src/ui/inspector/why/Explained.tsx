import { clsx } from 'clsx';
import { Check, CircleMinus, Dot, type LucideIcon } from 'lucide-react';
import { Fragment, memo, useState, type ReactNode } from 'react';
import type { Controller, Evidence, Finding, Subject } from '../../../engine/history/decision';
import { explain } from '../../../text/explain/explain';
import { figuresOf, type Figures } from '../../../text/explain/figures';
import type { Remedy, Step } from '../../../text/explanation';
import { formatClock } from '../../../text/format';
import { controllerColor } from '../../charts/timeline/markers';
import { Button } from '../../kit/Button';
import { ControllerBadge } from '../../kit/ControllerBadge';
import { Terms } from '../../kit/glossary/Terms';
import { act, latestScenario, select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { wereJustApplied } from './applied';
import { Histogram, OptionTable, PhaseBar } from './figures';

const OUTCOMES: Record<Step['outcome'], { icon: LucideIcon; iconTone: string; tone: string }> = {
  pass: { icon: Check, iconTone: 'text-good-ink', tone: 'text-muted' },
  hold: { icon: CircleMinus, iconTone: 'text-warning-ink', tone: 'text-ink' },
  note: { icon: Dot, iconTone: 'scale-200', tone: 'text-muted' },
};

/** Real clusters do not log these reasons, so no log search is offered. */
const UNLOGGED = new Set<Evidence['kind']>([
  'world.action',
  'world.action-refused',
  'world.capacity-arrived',
  'world.fault-ended',
  'world.start-on-ignored',
  'world.app',
  'hpa.waiting',
  'vpa.conflict',
  'ca.pool',
  'ca.cluster',
]);

function Countdown({ until }: { until: number }): ReactNode {
  const words = useFullText().why;
  const text = usePlayground(({ time }) =>
    time <= until ? words.left(formatClock(until - time)) : words.until(formatClock(until)),
  );
  return (
    <span
      role="timer"
      className="ml-1 rounded bg-warning-soft px-1 text-2xs font-medium whitespace-nowrap text-warning-ink tabular-nums"
    >
      {text}
    </span>
  );
}

function Steps({ steps }: { steps: Step[] }): ReactNode {
  const words = useFullText().why;
  return (
    <ul className="grid gap-1 text-xs">
      {steps.map(({ outcome, text, until }, index) => {
        const { icon: Icon, iconTone, tone } = OUTCOMES[outcome];
        return (
          <li key={index} className={clsx('flex gap-1.5', tone)}>
            <Icon
              role="img"
              aria-label={words.outcomes[outcome]}
              className={clsx('mt-0.5 size-3 shrink-0', iconTone)}
            />
            <span className="min-w-0">
              {text} {until !== undefined && <Countdown until={until} />}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** A long name breaks after a dot or an underscore. */
function Breakable({ text }: { text: string }): ReactNode {
  return text.split(/(?<=[._])(?=[a-z])/i).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}

/** About two lines. */
const SHORT_LOG_LETTERS = 90;

function LogLine({ reason, message = '' }: { reason: string; message?: string }): ReactNode {
  const words = useFullText().why;
  const [opened, setOpened] = useState(false);
  const cut = !opened && reason.length + message.length > SHORT_LOG_LETTERS;
  return (
    <div title={words.inLogs} className="flex items-end border-l-2 pl-2 text-2xs text-muted">
      <p className={clsx('min-w-0 grow font-mono', cut && 'line-clamp-2')}>
        <span className="sr-only">{words.inLogs}: </span>
        <b className="font-semibold">
          <Breakable text={reason} />
        </b>{' '}
        {message}
      </p>
      {cut && (
        <button type="button" className="shrink-0 pl-1 underline hover:text-ink" onClick={() => setOpened(true)}>
          {words.wholeMessage}
        </button>
      )}
    </div>
  );
}

function ApplyButton({ text, changes, since }: Required<Remedy> & { since: number }): ReactNode {
  const words = useFullText().why;
  // An autoscaler's answer does not change until its next pass.
  const applied = usePlayground((state) => wereJustApplied(changes, latestScenario(state).timeline, since, state.time));
  if (applied) return <span className="shrink-0 text-muted">{words.applied}</span>;
  return (
    <Button size="small" className="max-lg:h-11" aria-label={words.applyLabel(text)} onClick={() => act(changes)}>
      {words.apply}
    </Button>
  );
}

/** A recorded decision's remedy may be out of date, and applying it could undo later changes. */
function ExplainNowButton({ subject }: { subject: Subject }): ReactNode {
  return (
    <Button size="small" className="max-lg:h-11" onClick={() => select({ ...subject })}>
      {useFullText().why.checkNow}
    </Button>
  );
}

function Remedies({ remedies, finding, live }: { remedies: Remedy[]; finding: Finding; live: boolean }): ReactNode {
  const words = useFullText().why;
  return (
    <div className="grid gap-1.5 rounded-lg bg-canvas p-2.5 text-xs">
      <h4 className="font-semibold">{words.remedies}</h4>
      {remedies.map(({ text, changes }, index) => (
        <p key={index} className="flex items-center justify-between gap-2">
          <span className="min-w-0">{text}</span>
          {changes && live && <ApplyButton text={text} changes={changes} since={finding.time} />}
          {changes && !live && <ExplainNowButton subject={finding.subject} />}
        </p>
      ))}
    </div>
  );
}

/** The steps of a calculation, as beads on a line. */
function FigureRows({ rows, color }: { rows: Figures['rows']; color: string }): ReactNode {
  return (
    <dl>
      {rows.map(([label, figure], index) => (
        <div key={index} className="group relative flex justify-between gap-3 py-1 pl-4.5">
          <dt className="min-w-0 wrap-anywhere text-muted">
            <span className="absolute top-3.5 left-[3px] h-full border-l border-line-strong group-last:hidden" />
            <span className="absolute top-2.5 left-0 size-[7px] rounded-full" style={{ background: color }} />
            <Breakable text={label} />
          </dt>
          <dd className="max-w-2/3 shrink-0 text-right font-medium">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Header({ title, time, controller }: { title: string; time: string; controller: Controller }): ReactNode {
  return (
    <header className="flex items-start gap-2">
      <h3 className="min-w-0 grow text-base font-semibold">{title}</h3>
      <span className="text-xs/5 whitespace-nowrap text-muted tabular-nums">{time}</span>
      <ControllerBadge controller={controller} className="mt-px" />
    </header>
  );
}

/** The calculation of an earlier decision that still stands. */
export const Decided = memo(function Decided({ decision }: { decision: Finding }): ReactNode {
  const t = useFullText();
  const { controller, time } = decision;
  const figures = figuresOf(decision, t);
  if (!figures) return null;
  return (
    <article className="grid grid-cols-1 gap-2 wrap-break-word">
      <Header title={figures.question} time={t.why.decidedAt(formatClock(time))} controller={controller} />
      <FigureRows rows={figures.rows} color={controllerColor(controller)} />
      <p className="text-muted">
        <Terms text={explain(decision, t).sentence} />
      </p>
    </article>
  );
});

interface ExplainedProps {
  finding: Finding;
  /** True if it explains the current state instead of a recorded decision. */
  live?: boolean;
  /** Its question has been answered above, so it keeps its own title. */
  answered?: boolean;
}

/** One finding, whole. */
export const Explained = memo(function Explained({
  finding,
  live = false,
  answered = false,
}: ExplainedProps): ReactNode {
  const t = useFullText();
  const { title, sentence, formula, steps = [], table, histograms, phases, message, remedies } = explain(finding, t);
  const figures = figuresOf(finding, t);
  const others = figures ? steps.filter(({ tabulated }) => !tabulated) : steps;
  const isOnlyOption = table?.rows.length === 1 && table.rows[0]?.chosen;
  const color = controllerColor(finding.controller);
  return (
    <article className="grid grid-cols-1 gap-2 wrap-break-word">
      <Header
        title={live && figures && !answered ? figures.question : title}
        time={t.why.at(formatClock(finding.time))}
        controller={finding.controller}
      />
      {figures && <FigureRows rows={figures.rows} color={color} />}
      <p className={clsx(figures && 'text-muted')}>
        <Terms text={sentence} />
      </p>
      {formula && (!figures || figures.keepsFormula) && (
        <p className="rounded-lg bg-canvas px-2.5 py-2 text-xs font-medium whitespace-pre-wrap tabular-nums">
          {formula.replaceAll('; ', '\n')}
        </p>
      )}
      {phases && <PhaseBar phases={phases} />}
      {others.length > 0 && <Steps steps={others} />}
      {remedies && remedies.length > 0 && <Remedies remedies={remedies} finding={finding} live={live} />}
      {table && !isOnlyOption && <OptionTable table={table} />}
      {histograms?.map((histogram) => (
        <Histogram key={histogram.label} histogram={histogram} color={color} />
      ))}
      {!UNLOGGED.has(finding.evidence.kind) && <LogLine reason={finding.reason} message={message} />}
    </article>
  );
});

/** Only what was decided and why, in one sentence. */
export const ExplainedBriefly = memo(function ExplainedBriefly({ finding }: { finding: Finding }): ReactNode {
  const t = useFullText();
  const { title, sentence } = explain(finding, t);
  return (
    <article className="grid grid-cols-1 gap-2 wrap-break-word">
      <Header title={title} time={t.why.at(formatClock(finding.time))} controller={finding.controller} />
      <p>{sentence}</p>
    </article>
  );
});
