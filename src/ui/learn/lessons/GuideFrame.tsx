import { clsx } from 'clsx';
import { Check, ChevronDown, ChevronUp, X } from 'lucide-react';
import { use, useState, type ReactNode, type Ref } from 'react';
import type { Words } from '../../../scenario/lesson/fields';
import { IconButton } from '../../kit/Button';
import { revise } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { InlineText, useWords } from './Prose';
import { Sheet } from './sheet';

/** The cluster stays as it is, with every control. */
export const leaveGuide = (): void => revise({ lesson: undefined, challenge: undefined });

interface GuideFrameProps {
  label: string;
  /** The line above the title. */
  eyebrow: string;
  title: Words;
  belowTitle?: ReactNode;
  /** Stays in sight while the text scrolls. */
  question?: ReactNode;
  /** The first of the buttons. */
  back: ReactNode;
  footer: ReactNode;
  bodyRef?: Ref<HTMLDivElement>;
  children: ReactNode;
}

/** At the top of the side panel. On a phone it fills the sheet, and the top bar has its title. */
export function GuideFrame(props: GuideFrameProps): ReactNode {
  const { label, eyebrow, title, belowTitle, question, back, footer, bodyRef, children } = props;
  const { lesson: text } = useFullText().lessons;
  const words = useWords();
  const sheet = use(Sheet);
  const [collapsed, setCollapsed] = useState(false);
  const needsRoomBelow = usePlayground(({ sideTab }) => sideTab === 'kubectl' || sideTab === 'yaml');
  const hidesText = sheet ? Boolean(sheet.content) : collapsed;
  return (
    <section
      aria-label={label}
      data-guide
      className={clsx(
        'flex min-h-0 flex-col',
        sheet ? 'flex-1' : ['shrink-0 border-b', needsRoomBelow ? 'max-h-[58%]' : 'max-h-[74%]'],
      )}
    >
      {!sheet && (
        <div className="flex items-start gap-1 px-4.5 pt-3 pb-1.5">
          <div className="min-w-0 flex-1">
            <p className="text-xs font-semibold text-accent-ink">{eyebrow}</p>
            <h2 className="line-clamp-2 text-[1rem]/snug font-bold wrap-anywhere">
              <InlineText text={words(title)} />
            </h2>
          </div>
          <IconButton
            size="small"
            icon={collapsed ? ChevronDown : ChevronUp}
            label={collapsed ? text.expand : text.collapse}
            onClick={() => setCollapsed(!collapsed)}
          />
          <IconButton size="small" icon={X} label={text.leave} className="-mr-1.5" onClick={leaveGuide} />
        </div>
      )}
      {!sheet && !collapsed && belowTitle}
      {sheet?.content}
      <div
        ref={bodyRef}
        tabIndex={0}
        role="group"
        aria-label={eyebrow}
        className={clsx(
          'scroll-hint relative min-h-0 grow flex-col gap-3 overflow-y-auto px-4.5 pt-1 pb-2.5 text-base -outline-offset-2',
          hidesText ? 'hidden' : 'flex',
        )}
      >
        {children}
      </div>
      {question && !hidesText && <div className="shrink-0 px-4.5 pt-1 pb-2.5 text-base">{question}</div>}
      <div
        className={clsx(
          'flex shrink-0 items-center justify-end gap-1.5 border-t',
          sheet
            ? 'h-14 px-3 *:[button]:h-11 *:[button]:min-w-11 *:[button]:rounded-xl'
            : 'flex-wrap bg-canvas px-3 py-2',
        )}
      >
        {back}
        {sheet?.buttons}
        {footer}
      </div>
    </section>
  );
}

const TONES = {
  plain: 'bg-sunken',
  accent: 'bg-accent-soft',
  good: 'bg-good-soft',
  warning: 'bg-warning-soft',
};

export function Callout(props: { tone: keyof typeof TONES; title?: string; children?: ReactNode }): ReactNode {
  return (
    <div className={clsx('flex flex-col gap-1.5 rounded-xl p-3', TONES[props.tone])}>
      {props.title && <h3 className="font-semibold wrap-anywhere">{props.title}</h3>}
      {props.children}
    </div>
  );
}

/** A line with a tick, a cross, or a dot if it has not been checked. */
export function Verdict({ holds, children }: { holds: boolean | null; children: ReactNode }): ReactNode {
  const { challenge: text } = useFullText().lessons;
  const Icon = holds ? Check : X;
  return (
    <li data-holds={holds ?? undefined} className="flex gap-1.5 text-sm">
      {holds === null ? (
        <span aria-hidden className="m-1 size-2 shrink-0 translate-y-0.5 rounded-full border-2 border-line-strong" />
      ) : (
        <Icon
          role="img"
          aria-label={holds ? text.met : text.missed}
          aria-hidden={false}
          className={clsx('mt-px size-4 shrink-0', holds ? 'text-good-ink' : 'text-danger-ink')}
        />
      )}
      <span className="min-w-0 flex-1 wrap-anywhere">{children}</span>
    </li>
  );
}
