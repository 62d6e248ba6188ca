import { clsx } from 'clsx';
import { X, type LucideIcon } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import type { Autoscaler } from '../../../engine/history/decision';
import { IconButton } from '../../kit/Button';
import { useAppColor } from '../../state/app-colors';
import { select } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { MoreRow } from './layout';

/** The menu of actions for the selection. */
export const SelectionMenu = createContext<ReactNode>(null);

export function AppMark({ app, small }: { app: string; small?: boolean }): ReactNode {
  const background = useAppColor(app);
  return <span className={clsx('shrink-0 rounded-[3px]', small ? 'size-2' : 'size-3')} style={{ background }} />;
}

export const IconMark = ({ icon: Icon }: { icon: LucideIcon }): ReactNode => (
  <Icon aria-hidden className="size-4 shrink-0" />
);

export function AutoscalerMark({ name }: { name: Autoscaler }): ReactNode {
  return (
    <span
      data-term={name}
      className="shrink-0 rounded-md px-1.5 text-2xs/5 font-bold text-surface"
      style={{ background: `var(--color-${name.toLowerCase()}-ink)` }}
    >
      {name}
    </span>
  );
}

interface HeadProps {
  mark?: ReactNode;
  title: string;
  /** What it is. This must not change with time, or the knobs below it would move. */
  about?: string;
  /** Its knobs. */
  children?: ReactNode;
}

/** The top of the inspector: what is selected, and its knobs. */
export function Head({ mark, title, about, children }: HeadProps): ReactNode {
  const t = useText();
  const menu = use(SelectionMenu);
  const isSelected = usePlayground(({ target }) => target !== null);
  const hasLessonKnobs = usePlayground(
    ({ target, scenario }) =>
      target !== null && target.kind !== 'cluster' && Boolean(scenario.lesson?.controls?.length),
  );
  return (
    <div className="px-4.5 pt-3 pb-2.5">
      <div className="-mr-1.5 flex min-h-8 items-center gap-2">
        <h2 className="flex min-w-0 grow items-center gap-2 text-[1rem]/5 font-semibold wrap-anywhere">
          {mark} {title}
        </h2>
        <div className="flex shrink-0 items-center">
          {menu}
          {isSelected && (
            <IconButton icon={X} label={t.why.clear} className="max-lg:size-11" onClick={() => select(null)} />
          )}
        </div>
      </div>
      {about && <p className="mt-0.5 mb-1.5 text-muted">{about}</p>}
      <div className="flex flex-col gap-0.5">
        {children}
        {hasLessonKnobs && <MoreRow label={t.inspector.more.lesson} onClick={() => select(null)} />}
      </div>
    </div>
  );
}
