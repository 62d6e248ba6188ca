import { memo, type ReactNode } from 'react';
import type { Subject } from '../../../engine/history/decision';
import type { Amounts, PodView } from '../../../engine/views/views';
import { formatCpu, formatMemory } from '../../../text/format';
import { VirtualList } from '../../kit/VirtualList';
import { useAppColor } from '../../state/app-colors';
import { select } from '../../state/commands';
import { useText } from '../../state/text';

/** A list may have thousands of rows, so it is rebuilt at most this often. */
export const LIST_PACE_MS = 500;
const ROW_HEIGHT = 24;

export const formatAmounts = ({ cpuMilli, memoryBytes }: Amounts): string =>
  `${formatCpu(cpuMilli)} · ${formatMemory(memoryBytes)}`;

/** A fact whose value is null or false is left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="flex flex-col gap-1">
      {facts
        .filter(([, value]) => value !== null && value !== false)
        .map(([label, value]) => (
          <div key={label} className="flex min-h-5 items-baseline justify-between gap-4">
            <dt className="shrink-0 text-muted">{label}</dt>
            <dd className="min-w-0 text-right font-medium wrap-anywhere tabular-nums">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function SubjectLink({ kind, name }: Subject): ReactNode {
  return (
    <button
      type="button"
      className="min-h-6 text-right text-accent-ink hover:underline"
      onClick={() => select({ kind, name })}
    >
      {name}
    </button>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-col gap-1.5 border-t pt-3">
      <h3 className="text-xs font-semibold text-muted">{title}</h3>
      {children}
    </div>
  );
}

interface ListedSubject extends Subject {
  note: string;
  /** For a pod: the app whose colour to use. */
  app?: string;
}

function SubjectRow({ kind, name, note, app }: ListedSubject): ReactNode {
  const color = useAppColor(app ?? '');
  return (
    <button
      type="button"
      className="flex h-6 w-full items-center gap-2 rounded-md px-1.5 text-xs hover:bg-sunken"
      onClick={() => select({ kind, name })}
    >
      {app !== undefined && <span className="size-2 shrink-0 rounded-xs" style={{ background: color }} />}
      <span className="grow truncate text-left">{name}</span>
      <span className="shrink-0 text-muted tabular-nums">{note}</span>
    </button>
  );
}

export function SubjectList({ title, subjects }: { title: string; subjects: ListedSubject[] }): ReactNode {
  if (subjects.length === 0) return null;
  return (
    <Part title={`${title} · ${subjects.length}`}>
      <VirtualList items={subjects} rowHeight={ROW_HEIGHT} className="-mx-1.5 max-h-96">
        {(subject) => <SubjectRow {...subject} />}
      </VirtualList>
    </Part>
  );
}

export const PodList = memo(function PodList({ pods }: { pods: PodView[] }): ReactNode {
  const { details } = useText().shell;
  const subjects = pods
    .toSorted((first, second) => Number(first.system) - Number(second.system))
    .map(({ name, app, status, requested }): ListedSubject => {
      const note = status === 'ready' ? formatAmounts(requested) : details.podStatus[status];
      return { kind: 'pod', name, app, note };
    });
  return <SubjectList title={details.pods} subjects={subjects} />;
});
