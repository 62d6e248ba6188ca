import { clsx } from 'clsx';
import { Ellipsis } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Subject } from '../../../engine/history/decision';
import { ChipButton } from '../../kit/Chip';
import { Menu } from '../../kit/Menu';
import { Tooltip } from '../../kit/Tooltip';
import { select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { isSameSubject } from '../../state/view-selectors';

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="-mr-1 flex h-6 items-center justify-between">
        <h2 className="text-xs font-semibold text-muted">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

export const Hint = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-xs text-muted">{children}</p>
);

interface CardProps {
  subject: Subject;
  title: string;
  mark?: ReactNode;
  badges?: ReactNode;
  subtitle?: ReactNode;
  /** Its controls, when it is the open card. */
  children?: ReactNode;
}

/** Pressing its title selects its subject everywhere. */
export function Card({ subject, title, mark, badges, subtitle, children }: CardProps): ReactNode {
  const selected = usePlayground(({ selection }) => isSameSubject(selection, subject));
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selected) element.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return (
    <article
      ref={element}
      aria-label={title}
      className={clsx('scroll-my-3 rounded-xl border', selected ? 'border-accent' : 'hover:border-line-strong')}
    >
      <button
        type="button"
        aria-pressed={selected}
        className="block w-full rounded-xl px-2.5 py-2 text-left"
        onClick={() => select(subject)}
      >
        <span className="flex items-center gap-1.5">
          {mark}
          <span className="grow truncate text-base font-semibold">{title}</span>
          {badges}
        </span>
        {subtitle && <span className="block text-xs text-muted">{subtitle}</span>}
      </button>
      {children && <div className="flex flex-col gap-2 px-2.5 pb-2.5">{children}</div>}
    </article>
  );
}

export const ChipRow = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="flex flex-wrap gap-1 empty:hidden">{children}</div>
);

/** A setting and its value; pressing it opens its form. */
export function SettingRow(props: { label: string; value: string; help?: string; onClick: () => void }): ReactNode {
  return (
    <Tooltip content={props.help ?? props.label}>
      <button
        type="button"
        className="-mx-1.5 flex min-h-6 items-center justify-between gap-3 rounded-md px-1.5 hover:bg-sunken"
        onClick={props.onClick}
      >
        <span className="max-w-3/5 shrink-0 truncate">{props.label}</span>{' '}
        <span className="truncate font-semibold tabular-nums">{props.value}</span>
      </button>
    </Tooltip>
  );
}

export function MoreMenu({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const label = useText().controls.panel.moreFor(name);
  const trigger = (
    <ChipButton aria-label={label}>
      <Ellipsis aria-hidden className="size-3.5" />
    </ChipButton>
  );
  return (
    <Menu trigger={trigger} side="right">
      {children}
    </Menu>
  );
}
