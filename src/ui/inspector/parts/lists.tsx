import { memo, type ReactNode } from 'react';
import type { Amounts, PodView } from '../../../engine/views/views';
import { formatCpu, formatMemory } from '../../../text/format';
import { onDemand } from '../../kit/on-demand';
import { select } from '../../state/commands';
import type { Target } from '../../state/targets';
import { useText } from '../../state/text';
import { AppMark } from './Sheet';

/** A list may have thousands of rows, so it is rebuilt at most this often. */
export const LIST_PACE_MS = 500;
const ROW_HEIGHT = 26;
const MOST_PLAIN_ROWS = 14;

export interface ListedTarget extends Target {
  note: string;
  /** The app whose colour to use. */
  app?: string;
}

const VirtualList = onDemand(async () => (await import('../../kit/VirtualList')).VirtualList<ListedTarget>);

export const formatAmounts = ({ cpuMilli, memoryBytes }: Amounts): string =>
  `${formatCpu(cpuMilli)} · ${formatMemory(memoryBytes)}`;

export function TargetLink({ kind, name }: Target): ReactNode {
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

function TargetRow({ kind, name, note, app }: ListedTarget): ReactNode {
  return (
    <button
      type="button"
      className="flex h-6.5 w-full items-center gap-2 rounded-md px-1.5 -outline-offset-2 hover:bg-sunken max-lg:h-11"
      onClick={() => select({ kind, name })}
    >
      {app !== undefined && <AppMark small app={app} />}
      <span className="grow truncate text-left">{name}</span>{' '}
      <span className="shrink-0 text-xs text-muted tabular-nums">{note}</span>
    </button>
  );
}

/** Each row selects its target. */
export function TargetList({ targets }: { targets: ListedTarget[] }): ReactNode {
  if (targets.length > MOST_PLAIN_ROWS) {
    return (
      <VirtualList items={targets} rowHeight={ROW_HEIGHT} className="-mx-1.5 max-h-91">
        {(target) => <TargetRow {...target} />}
      </VirtualList>
    );
  }
  return (
    <ul className="-mx-1.5 empty:hidden">
      {targets.map((target) => (
        <li key={target.name}>
          <TargetRow {...target} />
        </li>
      ))}
    </ul>
  );
}

export const PodList = memo(function PodList({ pods }: { pods: Omit<PodView, 'used'>[] }): ReactNode {
  const { details } = useText().shell;
  const targets = pods
    .toSorted((first, second) => Number(first.system) - Number(second.system))
    .map(({ name, app, status, requested }): ListedTarget => {
      const note = status === 'ready' ? formatAmounts(requested) : details.podStatus[status];
      return { kind: 'pod', name, app, note };
    });
  return <TargetList targets={targets} />;
});
