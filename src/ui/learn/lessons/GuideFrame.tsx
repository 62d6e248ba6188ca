import { clsx } from 'clsx';
import { Check, ChevronDown, ChevronUp, X } from 'lucide-react';
import { useState, type ReactNode, type Ref } from 'react';
import type { Words } from '../../../scenario/lesson/fields';
import { IconButton } from '../../kit/Button';
import { revise } from '../../state/commands';
import { useText } from '../../state/text';
import { InlineText, useWords } from './Prose';

/** The cluster stays as it is, with every control. */
export const leaveGuide = (): void => revise({ lesson: undefined, challenge: undefined });

interface GuideFrameProps {
  label: string;
  /** The line above the title. */
  eyebrow: string;
  title: Words;
  belowTitle?: ReactNode;
  footer: ReactNode;
  /** While the run plays, a small screen hides the text to make room. */
  watching?: boolean;
  bodyRef?: Ref<HTMLDivElement>;
  children: ReactNode;
}

export function GuideFrame(props: GuideFrameProps): ReactNode {
  const { label, eyebrow, title, belowTitle, footer, watching, bodyRef, children } = props;
  const { lesson: text } = useText().lessons;
  const [collapsed, setCollapsed] = useState(false);
  return (
    <section
      aria-label={label}
      data-guide
      className="flex min-h-0 flex-col border-b max-lg:max-h-[48dvh] lg:only:flex-1"
    >
      <div className="flex items-start gap-1 px-4 pt-2.5 pb-1.5">
        <div className="min-w-0 flex-1">
          <p className="text-xs font-semibold text-accent-ink">{eyebrow}</p>
          <h2 className="line-clamp-2 text-[1rem]/snug font-bold wrap-anywhere">
            <InlineText text={useWords()(title)} />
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
      {!collapsed && belowTitle}
      <div
        ref={bodyRef}
        tabIndex={0}
        role="group"
        aria-label={eyebrow}
        className={clsx(
          'relative min-h-0 flex-col gap-3 overflow-y-auto px-4 pt-1 pb-3 text-base -outline-offset-2',
          collapsed ? 'hidden' : 'flex',
          watching && 'max-lg:hidden',
        )}
      >
        {children}
      </div>
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t bg-canvas px-4 py-2">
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
  const { challenge: text } = useText().lessons;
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
